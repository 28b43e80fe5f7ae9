if vim.g.loaded_hornsmith then
  return
end
vim.g.loaded_hornsmith = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("Hornsmith needs Neovim 0.11 or later", vim.log.levels.WARN)
  return
end

-- A pattern, unlike an extension, falls back to Neovim's own choice when its function returns nothing.
---@param path string
---@param buffer integer?
---@return string?
local function filetype(path, buffer)
  return require("hornsmith.detect").filetype(path, buffer)
end
vim.filetype.add({ pattern = { [".*%.pl"] = filetype, [".*%.[bfn]"] = filetype } })

vim.api.nvim_create_autocmd("FileType", {
  group = vim.api.nvim_create_augroup("hornsmith", {}),
  pattern = "prolog",
  callback = function(event)
    require("hornsmith.parser").start(event.buf)
  end,
})

vim.api.nvim_create_autocmd("LspAttach", {
  group = "hornsmith",
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "hornsmith" then
      require("hornsmith.display").attach(client, event.buf)
    end
  end,
})

vim.api.nvim_create_user_command("Hornsmith", function(command)
  require("hornsmith.commands").run(command.args)
end, {
  desc = "Learn and inspect Prolog clauses",
  nargs = "+",
  complete = function(lead, line)
    return require("hornsmith.commands").complete(lead, line)
  end,
})

vim.lsp.enable("hornsmith")
