local support = require("support")

---@type table<string, fun()>
local tests = {}

for _, case in ipairs(vim.json.decode(support.read("editors/detection.json"))) do
  tests[("%s is %sProlog"):format(case.name, case.prolog and "" or "not ")] = function()
    local file = case.file or "file.pl"
    support.edit(vim.tbl_extend("force", case.beside or {}, { [file] = case.text }), file)
    support.same(vim.bo.filetype == "prolog", case.prolog)
  end
end

tests["other files keep Neovim's own type"] = function()
  support.edit({ ["a.pl"] = "use strict;\n" }, "a.pl")
  support.same(vim.bo.filetype, "perl")
  support.edit({ ["a.f"] = "      PROGRAM T\n" }, "a.f")
  support.same(vim.bo.filetype, "fortran")
end

return tests
