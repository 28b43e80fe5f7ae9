---@type vim.lsp.Config
return {
  cmd = { "hornsmith", "lsp" },
  -- There are no root markers: one server finds each file's task by itself.
  filetypes = { "prolog" },
  handlers = {
    ["hornsmith/tasksChanged"] = function(_, _, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      require("hornsmith.display").refresh(client)
      require("hornsmith.quickfix").refresh(client)
    end,
  },
}
