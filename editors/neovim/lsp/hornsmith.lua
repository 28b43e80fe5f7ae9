---@type vim.lsp.Config
return {
  cmd = { "hornsmith", "lsp" },
  filetypes = { "prolog", "csv", "tsv" },
  -- There is no root: one server finds each file's task by itself.
  root_dir = function(buffer, attach)
    local is_prolog = vim.bo[buffer].filetype == "prolog"
    if is_prolog or require("hornsmith.detect").may_be_of_a_task(vim.api.nvim_buf_get_name(buffer)) then
      attach(nil)
    end
  end,
  handlers = {
    ["hornsmith/tasksChanged"] = function(_, _, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      require("hornsmith.display").refresh(client)
      require("hornsmith.quickfix").refresh(client)
    end,
  },
}
