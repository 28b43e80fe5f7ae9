// A sample of variable bindings, and what a candidate literal does to each.

import { card, element, figure } from "./dom.js";

/**
 * @param {Bindings} bindings
 * @param {Candidate} [candidate]
 */
export function bindingsCard({ variables, rows }, candidate) {
  const columns = variables.flatMap((name, column) => (name === "_" ? [] : [column]));
  if (!rows.length || !columns.length) return undefined;
  const added = candidate?.newVariables ?? [];
  const header = element(
    "tr",
    element("th"),
    columns.map((column) => element("th", element("var", variables[column]))),
    added.map((name) => element("th.new", element("var", name))),
    candidate && element("th.fate", "then"),
  );
  const lines = rows.map(({ positive, values }, row) => {
    const [count, first] = candidate?.extensions[row] ?? [1, []];
    const fate = count === 0 ? "✕ dropped" : count === 1 ? "✓ kept" : `✓ becomes ${figure(count)}`;
    return element(
      count ? "tr" : "tr.gone",
      element(positive ? "th.positive" : "th.negative", positive ? "+" : "−"),
      columns.map((column) => element("td", values[column])),
      added.map((_, column) => element("td.new", first[column])),
      candidate && element("td.fate", fate),
    );
  });
  const all = candidate && candidate.gain.bindings_before.positive + candidate.gain.bindings_before.negative;
  const size = all === undefined ? "a sample" : all > rows.length ? `${figure(rows.length)} of ${figure(all)}` : "all";
  const table = element("table.bindings", element("thead", header), element("tbody", lines));
  return card("Bindings", size, element("div.scrolls", table));
}
