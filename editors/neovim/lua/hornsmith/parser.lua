--- Builds and starts the tree-sitter parser. Its source and queries are the checkout's `grammar/`.
local server = require("hornsmith.server")

local M = {}

local LANGUAGE = "hornsmith"

---@return string
local function grammar_folder()
  local this_file = assert(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)))
  return vim.fs.normalize(vim.fs.dirname(this_file) .. "/../../../../grammar")
end

---@return boolean
function M.is_built()
  return #vim.api.nvim_get_runtime_file("parser/" .. LANGUAGE .. ".*", false) > 0
end

--- Without the parser, Neovim's own Prolog syntax stays.
---@param buffer integer
function M.start(buffer)
  -- A whole tree of a large file of facts takes seconds at each keystroke.
  local bytes = vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer))
  if M.is_built() and bytes < 1024 * 1024 then
    vim.treesitter.language.register(LANGUAGE, "prolog")
    vim.treesitter.start(buffer, LANGUAGE)
  end
end

--- The queries are copied with the parser, so that an update of the checkout cannot part them.
function M.build()
  local grammar, site = grammar_folder(), vim.fn.stdpath("data") .. "/site"
  local compiler = vim.split(vim.env.CC or "cc", "%s+", { trimempty = true })
  if vim.fn.executable(compiler[1]) == 0 then
    return server.notify("building the parser needs a C compiler: `cc`, or the one in $CC", vim.log.levels.ERROR)
  elseif not vim.uv.fs_stat(grammar .. "/src/parser.c") then
    return server.notify(("the parser's source is not in %s"):format(grammar), vim.log.levels.ERROR)
  end
  local library, queries = ("%s/parser/%s.so"):format(site, LANGUAGE), ("%s/queries/%s"):format(site, LANGUAGE)
  vim.fn.mkdir(vim.fs.dirname(library), "p")
  vim.fn.mkdir(queries, "p")
  -- Written beside its place, because another Neovim may have the old library loaded.
  local fresh = ("%s/parser/new-%s"):format(site, LANGUAGE)
  vim.list_extend(compiler, { "-O2", "-shared", "-fPIC", "-I.", "parser.c", "scanner.c", "-o", fresh })
  local result = vim.system(compiler, { cwd = grammar .. "/src" }):wait()
  if result.code ~= 0 then
    return server.notify("the parser did not build:\n" .. result.stderr, vim.log.levels.ERROR)
  end
  assert(vim.uv.fs_rename(fresh, library))
  for name in vim.fs.dir(grammar .. "/queries") do
    assert(vim.uv.fs_copyfile(vim.fs.joinpath(grammar, "queries", name), vim.fs.joinpath(queries, name)))
  end
  -- Neovim remembers which folders of the runtime path were missing, until the option is set.
  vim.opt.runtimepath:append(site)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.bo[buffer].filetype == "prolog" then
      M.start(buffer)
    end
  end
  server.notify("built the tree-sitter parser")
end

return M
