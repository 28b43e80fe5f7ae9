--- `:Hornsmith` and its subcommands.
local cli = require("hornsmith.cli")
local server = require("hornsmith.server")

local M = {}

local GOALS = { "clause", "definition" }

--- Reads `[clause|definition] [LEARNER] [NAME/ARITY]`, in any order. The server judges the names.
---@param arguments string
---@return { uri: string, goal: string?, algorithm: string?, target: string? }
local function search(arguments)
  local found = { uri = vim.uri_from_bufnr(0) }
  for word in arguments:gmatch("%S+") do
    found[vim.list_contains(GOALS, word) and "goal" or word:find("/") and "target" or "algorithm"] = word
  end
  return found
end

---@param run fun(client: vim.lsp.Client, arguments: string)
---@return fun(arguments: string)
local function with_client(run)
  return function(arguments)
    local client = server.client()
    if client then
      run(client, arguments)
    end
  end
end

---@type table<string, fun(arguments: string)>
local SUBCOMMANDS = {
  induce = with_client(function(client, arguments)
    local position = vim.lsp.util.make_position_params(0, client.offset_encoding).position
    local induction = vim.tbl_extend("force", search(arguments), { position = position })
    server.request(client, "workspace/executeCommand", { command = "hornsmith.induce", arguments = { induction } })
  end),

  explain = with_client(function(client, atom)
    cli.run(client, "explain", atom ~= "" and { "--example=" .. atom } or {})
  end),

  evaluate = with_client(function(client, flags)
    if flags == "" then
      require("hornsmith.quickfix").open(client)
    else
      cli.run(client, "eval", vim.split(flags, "%s+"))
    end
  end),

  view = with_client(function(client, arguments)
    require("hornsmith.viewer").open(client, search(arguments))
  end),

  cancel = function()
    server.notify(server.cancel() + cli.cancel() > 0 and "cancelled" or "no search is running")
  end,

  parser = function()
    require("hornsmith.parser").build()
  end,
}

---@return string[]
local function names()
  return vim.fn.sort(vim.tbl_keys(SUBCOMMANDS))
end

---@param line string What follows `:Hornsmith`.
function M.run(line)
  local name, arguments = vim.trim(line):match("^(%S*)%s*(.*)$")
  if SUBCOMMANDS[name] then
    SUBCOMMANDS[name](arguments)
  else
    server.notify(("`%s` is not one of %s"):format(name, table.concat(names(), ", ")), vim.log.levels.ERROR)
  end
end

---@param lead string
---@param line string
---@return string[]
function M.complete(lead, line)
  local name = line:match("Horn%a*%s+(%S+)%s")
  local words = not name and names()
    or name == "induce" and vim.list_extend(cli.learners(), GOALS)
    or name == "view" and cli.learners()
    or name == "evaluate" and { "--folds", "--test", "--algorithm", "--compare" }
    or {}
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, words)
end

return M
