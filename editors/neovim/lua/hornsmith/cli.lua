--- Runs the command line, for what the server does not answer.
local server = require("hornsmith.server")

local M = {}

---@type table<vim.SystemObj, true>
local running = {}

---@param title string
---@param text string
local function show(title, text)
  local lines = vim.split(text, "\r?\n", { trimempty = true })
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.api.nvim_buf_set_name(buffer, ("hornsmith://%d/%s"):format(buffer, title))
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].bufhidden = "wipe"
  local height = math.max(1, math.min(#lines, math.floor(vim.o.lines / 2)))
  local window = vim.api.nvim_open_win(buffer, true, { split = "below", win = -1, height = height, style = "minimal" })
  vim.wo[window].wrap = false
  vim.keymap.set("n", "q", "<Cmd>close<CR>", { buffer = buffer })
end

--- The command line reads the disk, and so would speak of other text than the user sees.
---@param files string[] URIs.
---@return string? name
local function first_unsaved(files)
  for _, info in ipairs(vim.fn.getbufinfo({ bufmodified = 1 })) do
    for _, uri in ipairs(files) do
      if vim.fs.normalize(vim.uri_to_fname(uri)) == vim.fs.normalize(info.name) then
        return vim.fs.basename(info.name)
      end
    end
  end
end

---@param arguments string[]
local function start(arguments)
  local process ---@type vim.SystemObj
  ---@param result vim.SystemCompleted
  local function finish(result)
    if not running[process] then
      return
    end
    running[process] = nil
    if result.stdout == "" then
      server.notify(vim.trim(result.stderr or ""), vim.log.levels.ERROR)
    else
      show(arguments[1], result.stdout .. "\n" .. result.stderr)
    end
  end
  process = vim.system({ server.program(), unpack(arguments) }, { text = true }, vim.schedule_wrap(finish))
  running[process] = true
end

--- Runs `hornsmith COMMAND FILE ARGUMENTS` on the current buffer's file, and shows the output in a split.
---@param client vim.lsp.Client
---@param command string
---@param arguments string[]
function M.run(client, command, arguments)
  local path = vim.api.nvim_buf_get_name(0)
  server.request(client, "hornsmith/tasks", { uri = vim.uri_from_bufnr(0) }, function(result)
    for _, task in ipairs(result.tasks) do
      local unsaved = first_unsaved(task.files)
      if unsaved then
        return server.notify(("this command reads the disk, so save %s first"):format(unsaved), vim.log.levels.ERROR)
      end
    end
    start({ command, path, unpack(arguments) })
  end)
end

---@return integer count
function M.cancel()
  local processes = vim.tbl_keys(running)
  running = {}
  for _, process in ipairs(processes) do
    process:kill("sigterm")
  end
  return #processes
end

--- The learners' names, from the program's table of settings.
---@return string[]
function M.learners()
  if vim.fn.executable(server.program()) == 0 then
    return {}
  end
  local settings = vim.json.decode(vim.system({ server.program(), "settings" }):wait().stdout or "")
  return vim.iter(settings):find(function(setting)
    return setting.key == "algorithm"
  end).choices
end

return M
