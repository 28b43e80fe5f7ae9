--- A quickfix list of the misclassified examples, which follows the edits that mend them.
local server = require("hornsmith.server")

local M = {}

local STATUS_WORDS = { covered = "covered", uncovered = "not covered", undecided = "undecided", error = "in error" }

---@type { id: integer, uri: string }?
local followed

---@param target hornsmith.Target
---@return string
local function summary(target)
  local counts = target.counts
  local form = "%s covers %d of %d positives and %d of %d negatives"
  return form:format(target.name, counts.tp, counts.tp + counts.fn, counts.fp, counts.fp + counts.tn)
end

--- A negative from the closed world is written nowhere, and so has no place.
---@param example hornsmith.Example
---@param encoding "utf-8"|"utf-16"|"utf-32"
---@return vim.quickfix.entry
local function item(example, encoding)
  local location = example.location --[[@as lsp.Location]]
  local place = type(location) == "table" and vim.lsp.util.locations_to_items({ location }, encoding)[1] or {}
  local label = example.positive and "positive" or "negative"
  place.text = ("%s is %s, but %s"):format(example.text, label, STATUS_WORDS[example.status])
  return place
end

---@param client vim.lsp.Client
---@param targets hornsmith.Target[]
---@return { title: string, items: vim.quickfix.entry[], id: integer? }
local function list(client, targets)
  local items = {}
  for _, target in ipairs(targets) do
    for _, example in ipairs(target.misclassified) do
      table.insert(items, item(example, client.offset_encoding))
    end
    local unlisted = target.counts.fn + target.counts.fp - #target.misclassified
    if unlisted > 0 then
      table.insert(items, { text = ("and %d more of %s"):format(unlisted, target.name) })
    end
  end
  return { title = table.concat(vim.tbl_map(summary, targets), "; "), items = items }
end

---@param client vim.lsp.Client
function M.open(client)
  local uri = vim.uri_from_bufnr(0)
  server.targets(client, uri, function(targets)
    if #targets == 0 then
      return server.notify("this file is in no task with examples", vim.log.levels.WARN)
    end
    local made = list(client, targets)
    vim.fn.setqflist({}, " ", made)
    followed = { id = vim.fn.getqflist({ id = 0 }).id, uri = uri }
    vim.cmd(#made.items > 0 and "botright copen" or "cclose")
    server.notify(made.title)
  end)
end

--- Leaves the list alone while the user looks at another.
---@param client vim.lsp.Client
function M.refresh(client)
  local current = followed
  if current and vim.fn.getqflist({ id = 0 }).id == current.id then
    server.targets(client, current.uri, function(targets)
      vim.fn.setqflist({}, "u", vim.tbl_extend("force", list(client, targets), { id = current.id }))
    end)
  end
end

return M
