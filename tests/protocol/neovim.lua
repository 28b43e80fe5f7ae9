-- Run as `nvim --clean --headless -n -l neovim.lua SERVER FILE`. A failed check ends it with status 1.
local server, file = arg[1], arg[2]

vim.filetype.add({ extension = { pl = "prolog" } })
vim.lsp.config("hornsmith", { cmd = { server, "lsp" }, filetypes = { "prolog" } })
vim.lsp.enable("hornsmith")
vim.cmd.edit(file)

---@return string
local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

---@param what string
---@param holds fun(): boolean
local function wait_until(what, holds)
  assert(vim.wait(20000, holds, 10), ("never: %s\n%s\n%s"):format(what, text(), vim.inspect(vim.diagnostic.get(0))))
end

---@param code string? The code of every diagnostic, or nil for no diagnostic at all.
local function expect_only(code)
  wait_until(code or "clean", function()
    local found = vim.diagnostic.get(0)
    return (#found > 0) == (code ~= nil) and vim.iter(found):all(function(one)
      return one.code == code
    end)
  end)
end

---@param pattern string
local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
end

local original = text()
for _, learner in ipairs({ "FOIL", "Progol" }) do
  expect_only("no-clause")
  go_to("^pos(")
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == ("Induce clause for grandparent/2 (%s)"):format(learner)
    end,
  })
  wait_until("a clause from " .. learner, function()
    return text():find("\ngrandparent%(%w+, %w+%) :%- parent%(%w+, %w+%), parent%(%w+, %w+%)%.$") ~= nil
  end)
  expect_only(nil)
  vim.cmd.undo()
  assert(text() == original, "one undo reverts the edit")
end

vim.api.nvim_buf_set_lines(0, -1, -1, true, { "grandparent(X, Y) :- parent(X, Z), parent(_, Y), person(Z)." })
expect_only("covered-negative")
vim.cmd([[$substitute/_, Y), person(Z)/Z, Y)/]])
expect_only(nil)

go_to("parent(Z, Y)")
vim.lsp.buf.hover()
wait_until("a hover", function()
  return vim.b.lsp_floating_preview ~= nil
end)
print(table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true), "\n"))
