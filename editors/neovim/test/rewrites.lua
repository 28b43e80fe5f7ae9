local support = require("support")

local KIN = [[
father(al, bo). father(bo, cy). father(bo, di). father(cy, ed).
mother(di, flo). mother(ida, bo).
pos(g(al, cy)).
pos(g(bo, ed)).
pos(g(bo, flo)).
pos(g(al, di)).
]]

--- Applies the code action whose title starts with `title`, on the first line that holds `needle`.
---@param needle string
---@param title string
---@param lines? integer How many lines to select.
local function act(needle, title, lines)
  local first = vim.fn.search("\\V" .. needle, "cw")
  vim.lsp.buf.code_action({
    apply = true,
    range = lines and { start = { first, 0 }, ["end"] = { first + lines - 1, 5 } },
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
end

---@param text string
local function edit(text)
  support.edit({ ["task.pl"] = text }, "task.pl")
  support.await_client()
end

---@type table<string, fun()>
local tests = {}

tests["two absorptions make a rule of an example"] = function()
  edit("father(shannon, tom).\nfather(tom, bob).\ngrandchild(bob, shannon).\n")
  act("grandchild", "Absorb `father(shannon, tom)`")
  support.await_text("grandchild(bob, X) :- father(X, tom).")
  act(":-", "Absorb `father(tom, bob)`")
  support.await_text("grandchild(Y, X) :- father(X, Z), father(Z, Y).")
end

tests["facts are checked for patterns on request, and follow each edit"] = function()
  edit(support.read("examples/people.pl"))
  act("married(kim", "Check these facts for patterns")
  support.await_diagnostics("missing-fact", 1)
  support.await_diagnostics("suspect-fact", 3)
  act("married(kim", "Add `married(lee, kim)`")
  support.await_diagnostics("missing-fact", 0)
  act("male(eve).\\$", "Remove `male(eve)`")
  support.await_diagnostics("suspect-fact", 1)
  vim.api.nvim_buf_set_lines(0, 3, 3, false, { "married(xena, " })
  support.await_diagnostics("syntax-error", 1)
  support.await_diagnostics("missing-fact", 0)
  vim.api.nvim_buf_set_lines(0, 3, 4, false, { "married(xena, quin)." })
  support.await_diagnostics("missing-fact", 1)
end

tests["an invented predicate is ready to rename"] = function()
  edit(KIN .. "g(A, B) :- father(A, C), father(C, B).\ng(A, B) :- father(A, C), mother(C, B).\n")
  act("g(A", "Invent a predicate")
  support.await_message("g_1/2 is new")
  vim.lsp.buf.rename("parent")
  support.await_text("father(X, Z), parent(Z, Y).\nparent(X, Y) :- father(X, Y).\nparent(X, Y) :- mother(X, Y).")
end

tests["selected examples and clauses are generalised"] = function()
  edit(KIN)
  act("pos(", "Generalise the selected examples", 2)
  support.await_text("g(X, Y) :- father(X, Z), father(Z, Y).")
  edit(KIN .. "g(al, B) :- father(al, C), father(C, B).\ng(bo, B) :- father(bo, C), mother(C, B).\n")
  act("g(al, B", "Generalise the selected clauses", 2)
  support.await_text("g(X, _) :- father(X, _).")
end

tests["a clause is pruned, and the version space shown"] = function()
  edit(support.read("examples/tennis.pl") .. "play(D) :- outlook(D, overcast), temperature(D, hot).\n")
  act("play(D)", "Prune this clause")
  support.await_text("play(D) :- outlook(D, overcast).")
  act("pos(", "Show the version space")
  support.await_text("% The version space of play(_) is empty.")
end

return tests
