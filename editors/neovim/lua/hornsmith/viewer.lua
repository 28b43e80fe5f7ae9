--- Opens the search viewer in the browser.
local server = require("hornsmith.server")

local M = {}

--- Neovim keeps its temporary folder private, and removes it on exit.
---@param report { html: string }
local function browse(report)
  local path = vim.fn.tempname() .. ".html"
  vim.fn.writefile(vim.split(report.html, "\n", { plain = true }), path, "b")
  local _, failure = vim.ui.open(path)
  server.notify(failure and ("no browser was found; open %s"):format(path) or ("opened %s"):format(path))
end

---@param client vim.lsp.Client
---@param search { uri: string, target: string?, algorithm: string? }
function M.open(client, search)
  ---@param target string?
  local function request(target)
    server.request(client, "hornsmith/report", vim.tbl_extend("keep", search, { target = target }), browse)
  end
  server.targets(client, search.uri, function(targets)
    if search.target or #targets <= 1 then
      return request()
    end
    local names = vim.tbl_map(function(target)
      return target.name
    end, targets)
    vim.ui.select(names, { prompt = "Target" }, function(name)
      if name then
        request(name)
      end
    end)
  end)
end

return M
