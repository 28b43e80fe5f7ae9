--- Tells Prolog from the Perl and Fortran that share its extensions. `editors/detection.json` holds the cases.
local M = {}

local OPENING_LINES = 200
local OPENING_BYTES = 8192
local MAX_NEIGHBOURS = 20
local TASK_FILES = { "bk.pl", "exs.pl", "bias.pl", "hypothesis.pl" }

--- The first line that matches one of these decides, and of these the first that it matches.
---@type { [1]: vim.regex, [2]: boolean }[]
local SIGNS = {
  { vim.regex([[\v^#!.*(swipl|prolog|yap)]]), true },
  {
    vim.regex([[\v\C^(#!|\=\l|[$@]|\%\w+\s*\=\s*\(|(use|my|our|package|require|sub)\s+(\w|[$@%("'])|\w+\(\$)]]),
    false,
  },
  { vim.regex([[\v^(\%|/\*|\?-|[^#]*(:-|--\>))]]), true },
  { vim.regex([[\v^[^#%]*[;{]$]]), false },
  { vim.regex([=[\v^[^#]*(\k|[)\]])\.(\s|$)]=]), true },
}

---@param lines string[]
---@return boolean? # `nil` if they give no sign.
local function reads_as_prolog(lines)
  for _, line in ipairs(lines) do
    line = vim.trim((line:sub(1, OPENING_BYTES):gsub("^\239\187\191", ""):gsub("%z", " ")))
    for _, sign in ipairs(SIGNS) do
      if sign[1]:match_str(line) then
        return sign[2]
      end
    end
  end
  return nil
end

---@param path string
---@return string[]
local function opening_of(path)
  local file = io.open(path, "rb")
  if not file then
    return {}
  end
  local text = file:read(OPENING_BYTES) or ""
  file:close()
  return vim.split(text, "\n")
end

---@param folder string
---@return boolean
local function has_prolog_neighbours(folder)
  local verdicts, count = {}, 0
  for name, kind in vim.fs.dir(folder) do
    if kind == "file" and vim.endswith(name, ".pl") then
      verdicts[tostring(reads_as_prolog(opening_of(vim.fs.joinpath(folder, name))))] = true
      count = count + 1
      if count == MAX_NEIGHBOURS then
        break
      end
    end
  end
  return verdicts["true"] and not verdicts["false"]
end

--- Whether a theory or a task lies near a table. The server decides whether it is about that table.
---@param path string
---@return boolean
function M.may_be_of_a_task(path)
  local folder = vim.fs.dirname(path)
  for _, near in ipairs({ folder, vim.fs.dirname(folder) }) do
    for name in vim.fs.dir(near) do
      local opening = vim.endswith(name, ".pl") and table.concat(opening_of(vim.fs.joinpath(near, name))) or ""
      if (near == folder and vim.endswith(name, "hypothesis.pl")) or opening:find("hornsmith:%s*background") then
        return true
      end
    end
  end
  return false
end

---@param path string
---@param buffer integer?
---@return string? # `nil` leaves the choice to Neovim.
function M.filetype(path, buffer)
  local stem, extension = path:match("^(.*)%.(%a+)$")
  if extension ~= "pl" then
    local is_aleph = vim.iter({ "b", "f" }):all(function(part)
      return part == extension or vim.uv.fs_stat(stem .. "." .. part) ~= nil
    end)
    return is_aleph and "prolog" or nil
  elseif vim.g.filetype_pl then
    return nil
  elseif vim.list_contains(TASK_FILES, vim.fs.basename(path)) or vim.endswith(stem, ".hypothesis") then
    return "prolog"
  end
  local has_text = buffer and vim.api.nvim_buf_is_loaded(buffer)
  local verdict = reads_as_prolog(has_text and vim.api.nvim_buf_get_lines(buffer or 0, 0, OPENING_LINES, false) or {})
  if verdict == nil then
    return has_prolog_neighbours(vim.fs.dirname(path)) and "prolog" or nil
  end
  -- Neovim would take any first line that ends in a full stop for Prolog.
  return verdict and "prolog" or "perl"
end

return M
