--- Requests to the language server. Its own messages are described in docs/protocol.md.
local M = {}

---@class hornsmith.Example
---@field text string
---@field positive boolean
---@field status "covered"|"uncovered"|"undecided"|"error"
---@field location lsp.Location|vim.NIL|nil

---@class hornsmith.Target
---@field name string
---@field location lsp.Location|vim.NIL|nil
---@field counts { tp: integer, fn: integer, tn: integer, fp: integer }
---@field misclassified hornsmith.Example[]

---@param message string
---@param level integer?
function M.notify(message, level)
  vim.notify("Hornsmith: " .. message, level or vim.log.levels.INFO)
end

--- The program that the user's configuration runs as the server.
---@return string
function M.program()
  local command = vim.lsp.config.hornsmith.cmd
  return type(command) == "table" and command[1] or "hornsmith"
end

--- The current buffer's client. If there is none, the user is told why.
---@return vim.lsp.Client?
function M.client()
  local client = vim.lsp.get_clients({ name = "hornsmith", bufnr = 0 })[1]
  if not client then
    local reason = vim.bo.filetype == "prolog" and "the server is not running; see :checkhealth hornsmith"
      or "this buffer is not Prolog; if it should be, :set filetype=prolog"
    M.notify(reason, vim.log.levels.ERROR)
  end
  return client
end

--- Reports an error itself, so `on_result` sees only results.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@param on_result fun(result: any)?
function M.request(client, method, params, on_result)
  local codes = vim.lsp.protocol.ErrorCodes
  ---@diagnostic disable-next-line: param-type-mismatch -- Neovim's type lists only the standard methods.
  client:request(method, params, function(failure, result)
    if failure and failure.code ~= codes.RequestCancelled and failure.code ~= codes.ContentModified then
      M.notify(failure.message, vim.log.levels.ERROR)
    elseif result and on_result then
      on_result(result)
    end
  end)
end

---@param client vim.lsp.Client
---@param uri string
---@param on_targets fun(targets: hornsmith.Target[])
function M.targets(client, uri, on_targets)
  M.request(client, "hornsmith/tasks", { uri = uri }, function(result)
    local targets = {}
    for _, task in ipairs(result.tasks) do
      vim.list_extend(targets, task.targets)
    end
    on_targets(targets)
  end)
end

--- Cancels the searches under way, whether a command, a lens or a code action began them.
---@return integer count
function M.cancel()
  local count = 0
  for _, client in ipairs(vim.lsp.get_clients({ name = "hornsmith" })) do
    for id, request in pairs(client.requests) do
      local is_search = request.method == "workspace/executeCommand" or request.method == "hornsmith/report"
      if is_search and request.type == "pending" then
        client:cancel_request(id)
        count = count + 1
      end
    end
  end
  return count
end

return M
