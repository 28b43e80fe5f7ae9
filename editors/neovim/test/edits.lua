--- Edits that meet typing, and files that must not be touched.
local support = require("support")

local TASK = "q(a). r(b).\npos(p(a)).\nneg(p(b)).\n"
local CLAUSE = "p(X) :- q(X)."

--- Starts a search on the current buffer.
---@return fun(): table? result The command's result, once there is one.
local function induce()
  local result
  local command = { command = "hornsmith.induce", arguments = { { uri = vim.uri_from_bufnr(0) } } }
  support.await_client():request("workspace/executeCommand", command, function(failure, answer)
    result = answer or failure
  end)
  return function()
    return result
  end
end

--- Runs `meddle` just before Neovim handles the server's next edit.
---@param meddle fun()
local function before_the_next_edit(meddle)
  local handlers = support.await_client().handlers
  handlers["workspace/applyEdit"] = function(...)
    handlers["workspace/applyEdit"] = nil
    meddle()
    return vim.lsp.handlers["workspace/applyEdit"](...)
  end
end

---@type table<string, fun()>
local tests = {}

tests["a clause lands once during steady typing, and splits no comment"] = function()
  support.edit({ ["task.pl"] = TASK .. "%\n" }, "task.pl")
  support.await_client()
  local namespace = vim.api.nvim_create_namespace("cursor")
  local cursor = vim.api.nvim_buf_set_extmark(0, namespace, 3, 1, {})
  local searches = {}
  for key = 1, 20 do
    local at = vim.api.nvim_buf_get_extmark_by_id(0, namespace, cursor, {})
    vim.api.nvim_buf_set_text(0, at[1], at[2], at[1], at[2], { "x" })
    if key == 3 or key == 4 then
      table.insert(searches, induce())
    end
    vim.wait(70)
  end
  for _, search in ipairs(searches) do
    support.await("a result", search)
  end
  support.same(support.text(), ("%s%%%s\n\n%s"):format(TASK, ("x"):rep(20), CLAUSE))
end

tests["an edit that Neovim skips is sent again, in a buffer that had no change before"] = function()
  support.edit({ ["task.pl"] = TASK }, "task.pl")
  before_the_next_edit(function()
    vim.api.nvim_buf_set_lines(0, 0, 0, false, { "% one", "% two" })
  end)
  support.same(support.await("a result", induce()).status, "inserted")
  support.same(support.text(), ("%% one\n%% two\n%s\n%s"):format(TASK, CLAUSE))
end

tests["a skipped edit is sent again after seconds of typing that Neovim has not told of"] = function()
  support.edit({ ["task.pl"] = TASK .. "%\n" }, "task.pl")
  local function type_a_key()
    vim.api.nvim_buf_set_text(0, 3, 1, 3, 1, { "x" })
  end
  before_the_next_edit(type_a_key)
  local search = induce()
  support.await_text("%x")
  for _ = 1, 60 do
    type_a_key()
    vim.wait(70)
  end
  support.same(support.await("a result", search).status, "inserted")
  support.same(support.text(), ("%s%%%s\n\n%s"):format(TASK, ("x"):rep(61), CLAUSE))
end

tests["a clause for a predicate that was renamed meanwhile is refused"] = function()
  support.edit({ ["task.pl"] = TASK }, "task.pl")
  before_the_next_edit(function()
    vim.api.nvim_buf_set_text(0, 0, 0, 0, 1, { "renamed" })
  end)
  support.same(support.await("a result", induce()).status, "refused")
  support.await_message("`q/1` is no longer defined")
  support.same(support.text():find(":-", 1, true), nil)
end

tests["a hypothesis file that cannot be read is left as it is"] = function()
  support.edit({ ["bk.pl"] = "q(a).\n", ["exs.pl"] = "pos(p(a)).\nneg(p(b)).\n" }, "exs.pl")
  local path, utf16 = vim.fn.expand("%:p:h") .. "/hypothesis.pl", ("% mine\n"):gsub(".", "%0\0")
  local file = assert(io.open(path, "wb"))
  file:write(utf16)
  file:close()
  support.same(support.await("a result", induce()).status, "refused")
  support.same(vim.fn.getfsize(path), #utf16)
end

tests["a new hypothesis file holds the clause and no blank line"] = function()
  support.edit({ ["bk.pl"] = "q(a).\n", ["exs.pl"] = "pos(p(a)).\nneg(p(b)).\n" }, "exs.pl")
  support.same(support.await("a result", induce()).status, "inserted")
  support.await_text(CLAUSE)
  vim.cmd("silent write")
  support.same(vim.fn.readfile(vim.fn.expand("%:p:h") .. "/hypothesis.pl"), { CLAUSE })
end

return tests
