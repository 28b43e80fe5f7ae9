--- Turns on the lenses and hints that Neovim leaves off, and shows a search's progress.
local M = {}

local HAS_LIVE_LENSES = vim.fn.has("nvim-0.12") == 1

---@param name "lenses"|"hints"|"progress"
---@return boolean
local function is_wanted(name)
  return vim.tbl_get(vim.g, "hornsmith", name) ~= false
end

--- Neovim 0.11 draws lenses only when asked.
---@param client vim.lsp.Client
function M.refresh(client)
  if is_wanted("lenses") and not HAS_LIVE_LENSES then
    for buffer in pairs(client.attached_buffers) do
      vim.lsp.codelens.refresh({ bufnr = buffer }) ---@diagnostic disable-line: deprecated
    end
  end
end

---@param progress { kind: string, title: string?, message: string? }
local function show_progress(progress)
  local text = progress.kind == "end" and "" or ("%s %s"):format(progress.title or "", progress.message or "")
  -- A line wider than the screen would ask for Enter.
  vim.api.nvim_echo({ { vim.fn.strcharpart((text:gsub("%s+", " ")), 0, vim.v.echospace - 1) } }, false, {})
end

---@param client vim.lsp.Client
---@param buffer integer
function M.attach(client, buffer)
  if is_wanted("hints") then
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end
  if is_wanted("lenses") and HAS_LIVE_LENSES then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  M.refresh(client)
  vim.api.nvim_create_autocmd("LspProgress", {
    group = vim.api.nvim_create_augroup("hornsmith.progress." .. client.id, {}),
    callback = function(event)
      if event.data.client_id == client.id and is_wanted("progress") then
        show_progress(event.data.params.value)
      end
    end,
  })
end

return M
