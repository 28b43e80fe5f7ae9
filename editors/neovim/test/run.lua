--- The plugin in real Neovim, with `hornsmith` on PATH: `nvim --clean --headless -n -l test/run.lua`.
local folder = vim.fs.abspath(vim.fs.dirname(debug.getinfo(1, "S").source:sub(2)))
package.path = folder .. "/?.lua;" .. package.path
vim.env.XDG_DATA_HOME = vim.fn.tempname()
vim.g.hornsmith = { progress = false }
vim.opt.runtimepath:prepend(vim.fs.dirname(folder))
vim.cmd.runtime("plugin/hornsmith.lua")

local support = require("support")

---@diagnostic disable-next-line: duplicate-set-field
vim.notify = function(message)
  table.insert(support.messages, message)
end
-- Neovim 0.11 shows a server's message without `vim.notify`.
vim.lsp.handlers["window/showMessage"] = function(_, shown)
  vim.notify(shown.message)
end

local passed, failed = 0, 0
for _, module in ipairs({ "filetypes", "features", "rewrites", "edits" }) do
  for name, test in vim.spairs(require(module)) do
    support.messages = {}
    local is_ok, failure = pcall(test)
    io.write(is_ok and ("ok   %s\n"):format(name) or ("FAIL %s: %s\n"):format(name, failure))
    passed, failed = passed + (is_ok and 1 or 0), failed + (is_ok and 0 or 1)
    vim.cmd("silent! only! | silent! %bwipeout!")
  end
end
io.write(("%d passed, %d failed\n"):format(passed, failed))
vim.cmd(failed == 0 and "quitall!" or "cquit")
