--- What the tests share.
local M = {}

--- Long, because a busy machine is no fault of the product.
local PATIENCE_MS = tonumber(vim.env.HORNSMITH_PATIENCE_MS) or 90000

M.root = vim.fs.normalize(vim.fs.abspath(vim.fs.dirname(debug.getinfo(1, "S").source:sub(2))) .. "/../../..")

---@type string[]
M.messages = {}

---@param path string From the checkout's root.
---@return string
function M.read(path)
  return table.concat(vim.fn.readfile(vim.fs.joinpath(M.root, path), "b"), "\n")
end

--- Writes `files` to a new folder, and edits the one called `name`.
---@param files table<string, string>
---@param name string
function M.edit(files, name)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder, "p")
  for file, text in pairs(files) do
    vim.fn.writefile(vim.split(text, "\n"), vim.fs.joinpath(folder, file), "b")
  end
  vim.cmd.edit(vim.fn.fnameescape(vim.fs.joinpath(folder, name)))
end

---@generic T
---@param what string
---@param look fun(): T?
---@return T
function M.await(what, look)
  local found
  vim.wait(PATIENCE_MS, function()
    found = look()
    return found and true or false
  end, 20)
  return found or error(("never saw %s; messages: %s"):format(what, vim.inspect(M.messages)), 2)
end

---@param text string
function M.await_message(text)
  M.await(text, function()
    return table.concat(M.messages, "\n"):find(text, 1, true)
  end)
end

---@return string
function M.text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
end

---@param text string
function M.await_text(text)
  M.await(text, function()
    return M.text():find(text, 1, true)
  end)
end

---@return vim.lsp.Client
function M.await_client()
  return M.await("the server", function()
    return vim.lsp.get_clients({ name = "hornsmith", bufnr = 0 })[1]
  end)
end

---@param code string
---@param count integer
function M.await_diagnostics(code, count)
  M.await(("%d of %s"):format(count, code), function()
    return count
      == #vim.tbl_filter(function(diagnostic)
        return diagnostic.code == code
      end, vim.diagnostic.get(0))
  end)
end

---@param actual any
---@param expected any
function M.same(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(("expected %s, found %s"):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

return M
