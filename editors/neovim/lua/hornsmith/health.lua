--- `:checkhealth hornsmith`.
local server = require("hornsmith.server")

local M = {}

local function check_program()
  local program = server.program()
  if vim.fn.executable(program) == 0 then
    return vim.health.error(("`%s` was not found"):format(program), {
      "Run `cargo install --path .` in Hornsmith's checkout, and put Cargo's bin folder on PATH.",
      "Or name the program: see :help hornsmith-configuration",
    })
  end
  local result = vim.system({ program, "--version" }):wait(10000)
  if result.code == 0 then
    vim.health.ok(("%s, at %s"):format(vim.trim(result.stdout or ""), vim.fn.exepath(program)))
  else
    vim.health.error(("`%s --version` failed: %s"):format(program, result.stderr))
  end
end

function M.check()
  vim.health.start("Hornsmith")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Neovim 0.11 or later is needed")
  end
  check_program()
  if #vim.lsp.get_clients({ name = "hornsmith" }) > 0 then
    vim.health.ok("The server is running")
  else
    vim.health.info("The server is not running. It starts with the first Prolog buffer.")
  end
  if require("hornsmith.parser").is_built() then
    vim.health.ok("The tree-sitter parser is built")
  else
    vim.health.info("The tree-sitter parser is optional, and not built. `:Hornsmith parser` builds it.")
  end
end

return M
