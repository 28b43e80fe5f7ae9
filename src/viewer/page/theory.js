// A theory's clauses, with what each covers.

import { card, counted, element, note, tally } from "./dom.js";
import { sourced } from "./editor.js";
import { clauseView } from "./prolog.js";

/** @param {Member[]} theory */
export function theoryList(theory) {
  const item = (/** @type {Member} */ { clause, covers, origin }) =>
    element("li", sourced(origin, clauseView(clause)), covers && tally(covers));
  return element("ol.theory", theory.map(item));
}

/** @param {Member[]} theory */
export function theoryCard(theory) {
  if (!theory.length) return card("Theory so far", "", note("No clause yet."));
  return card("Theory so far", counted(theory.length, "clause"), theoryList(theory));
}
