local support = require("support")

local FAMILY = support.read("examples/family.pl")
local CLAUSE = "grandparent(X, Y) :- parent(X, Z), parent(Z, Y).\n"
--- Keeps a search going for longer than a cancel takes to arrive.
local ENDLESS = ":- modeh(1, grandparent(+person, +person)).\n:- modeb(*, related(+person, -person)).\n"
  .. "related(X, Y) :- parent(X, Y).\nrelated(_, _) :- between(1, inf, _), fail.\n"

---@param text string
---@return vim.lsp.Client
local function edit_family(text)
  support.edit({ ["family.pl"] = text }, "family.pl")
  return support.await_client()
end

---@return string[]
local function quickfix_texts()
  return vim.tbl_map(function(item)
    return item.text
  end, vim.fn.getqflist())
end

---@type table<string, fun()>
local tests = {}

tests["induce inserts a clause that one undo removes"] = function()
  edit_family(FAMILY)
  local before = support.text()
  vim.cmd("Hornsmith induce clause foil")
  support.await_text(":-")
  vim.cmd("Hornsmith evaluate")
  support.await_message("grandparent/2 covers 6 of 6 positives and 0 of 8 negatives")
  vim.cmd("silent undo")
  support.same(support.text(), before)
end

tests["induce writes a Popper task's theory to a file of its own"] = function()
  local files = {}
  for _, name in ipairs({ "bk.pl", "exs.pl", "bias.pl" }) do
    files[name] = support.read("examples/trains/" .. name)
  end
  support.edit(files, "exs.pl")
  support.await_client()
  vim.cmd("Hornsmith induce progol")
  support.await_text(":-")
  support.same({ vim.fn.expand("%:t"), vim.bo.filetype }, { "hypothesis.pl", "prolog" })
end

tests["a task's table is marked while it is typed, and another is left alone"] = function()
  local rows = "size,class\n1,small\n9,small\n"
  local theory = "class(R, big) :- size(R, S), S > 5, !.\nclass(_, small).\n"
  support.edit({ ["other.csv"] = rows }, "other.csv")
  local other = vim.api.nvim_get_current_buf()
  support.edit({ ["t.csv"] = rows, ["t.hypothesis.pl"] = theory }, "t.csv")
  local client = support.await_client()
  support.await_diagnostics("misclassified-row", 1)
  vim.api.nvim_win_set_cursor(0, { 3, 0 })
  local hover = client:request_sync("textDocument/hover", vim.lsp.util.make_position_params(0, "utf-16"), 60000)
  assert(hover and hover.result.contents.value:find("S > 5", 1, true), vim.inspect(hover))
  vim.cmd("normal! o7,small")
  support.await_diagnostics("misclassified-row", 2)
  support.same(vim.lsp.get_clients({ bufnr = other }), {})
end

tests["diagnostics follow an edit"] = function()
  edit_family(FAMILY .. "grandparent(X, Y) :- parent(X, Y).\n")
  support.await_diagnostics("covered-negative", 1)
  vim.api.nvim_buf_set_lines(0, -2, -1, false, { vim.trim(CLAUSE) })
  support.await_diagnostics("covered-negative", 0)
end

tests["hover, lenses and hints are on"] = function()
  edit_family(FAMILY .. CLAUSE)
  support.await("a hint", function()
    return vim.lsp.inlay_hint.get({ bufnr = 0 })[1]
  end)
  support.await("a lens", function()
    ---@diagnostic disable-next-line: param-type-mismatch -- Neovim 0.11 takes a number.
    return vim.lsp.codelens.get(vim.fn.has("nvim-0.12") == 1 and { bufnr = 0 } or 0)[1]
  end)
  vim.fn.search("parent(Z, Y)")
  vim.lsp.buf.hover()
  local float = support.await("a hover", function()
    return vim.b.lsp_floating_preview
  end)
  vim.api.nvim_set_current_win(float)
  support.await_text("Foil_Gain")
  vim.cmd.close()
end

tests["the quickfix list holds a wrong label until it is mended"] = function()
  edit_family(FAMILY .. CLAUSE .. "neg(grandparent(bob, eve)).\n")
  local line = vim.fn.line("$")
  vim.cmd("Hornsmith evaluate")
  support.await_message("1 of 9 negatives")
  support.same(quickfix_texts(), { "grandparent(bob, eve) is negative, but covered" })
  vim.cmd("silent cfirst")
  support.same(vim.fn.line("."), line)
  vim.cmd("s/neg/pos/")
  support.await("an empty list", function()
    return #quickfix_texts() == 0
  end)
end

tests["explain shows the gain table, and refuses unsaved text"] = function()
  edit_family(FAMILY)
  vim.api.nvim_buf_set_lines(0, -1, -1, false, { vim.trim(CLAUSE) })
  vim.cmd("Hornsmith explain")
  support.await_message("save family.pl first")
  vim.cmd("silent write | Hornsmith explain")
  support.await_text("Foil_Gain")
end

tests["evaluate passes flags on"] = function()
  edit_family(FAMILY)
  vim.cmd("Hornsmith evaluate --folds 2 --algorithm foil")
  support.await_text("2-fold cross-validation")
end

tests["view hands a page to the browser"] = function()
  local opened
  vim.ui.open = function(path) ---@diagnostic disable-line: duplicate-set-field
    opened = path
  end
  edit_family(FAMILY)
  vim.cmd("Hornsmith view foil")
  local page = support.await("a page", function()
    return opened
  end)
  assert(table.concat(vim.fn.readfile(page)):find("grandparent"), "the page is not of this task")
end

tests["cancel stops a search before it edits"] = function()
  local client = edit_family(FAMILY .. ENDLESS)
  local before = support.text()
  vim.cmd("Hornsmith induce")
  vim.cmd("Hornsmith cancel")
  support.await_message("cancelled")
  support.await("the end of the request", function()
    return not vim.iter(vim.tbl_values(client.requests)):any(function(request)
      return request.method == "workspace/executeCommand" and request.type == "pending"
    end)
  end)
  support.same(support.text(), before)
end

tests["mistakes in a command are named"] = function()
  vim.cmd("Hornsmith induce")
  support.await_message("this buffer is not Prolog")
  vim.cmd("Hornsmith learn")
  support.await_message("`learn` is not one of")
  edit_family(FAMILY)
  vim.cmd("Hornsmith induce fool")
  support.await_message("there is no learner `fool`")
end

tests["completion offers subcommands and learners"] = function()
  support.same(vim.fn.getcompletion("Hornsmith e", "cmdline"), { "evaluate", "explain" })
  support.same(vim.fn.getcompletion("Hornsmith induce clause pro", "cmdline"), { "progol" })
end

tests["the parser builds, and every query fits it"] = function()
  edit_family(FAMILY .. CLAUSE)
  vim.cmd("Hornsmith parser")
  support.await_message("built the tree-sitter parser")
  assert(vim.treesitter.get_parser(0)):parse()
  local captures = vim.treesitter.get_captures_at_pos(0, vim.fn.line("$") - 1, 0)
  support.same(captures[#captures].capture, "function")
  for name in vim.fs.dir(support.root .. "/grammar/queries") do
    assert(vim.treesitter.query.get("hornsmith", vim.fn.fnamemodify(name, ":r")), name)
  end
end

tests["the health check finds the program"] = function()
  vim.cmd("silent checkhealth hornsmith")
  support.await_text("OK hornsmith ")
end

tests["the help file has its tags"] = function()
  support.edit({ ["hornsmith.txt"] = support.read("editors/neovim/doc/hornsmith.txt") }, "hornsmith.txt")
  vim.cmd.helptags(vim.fn.expand("%:h"))
  local tags = table.concat(vim.fn.readfile(vim.fn.expand("%:h") .. "/tags"))
  for _, name in ipairs(vim.fn.getcompletion("Hornsmith ", "cmdline")) do
    assert(tags:find(":Hornsmith-" .. name, 1, true), name)
  end
end

return tests
