// The examples as a grid: positives are circles and negatives squares, so colour is never the only cue.

import { capitalised, card, element, figure, fill, note, others } from "./dom.js";
import { editor, reveal } from "./editor.js";
import { code } from "./prolog.js";

/** @typedef {"covered" | "dropped" | "outside" | "settled"} CellState */
/** @typedef {Partial<Record<CellState, [positive: string, negative: string]>>} Wording */

/** @type {Required<Wording>} */
const MEANINGS = {
  covered: ["covered", "still covered"],
  dropped: ["lost by this literal", "rejected by this literal"],
  outside: ["not covered", "rejected"],
  settled: ["removed by an earlier clause", "covered by an earlier clause"],
};

/**
 * @param {Cover | undefined} cover
 * @param {number} cell
 */
function isCovered(cover, cell) {
  return Boolean((parseInt(cover?.charAt(cell >> 2) ?? "0", 16) >> (cell & 3)) & 1);
}

/**
 * @param {SearchReport} report
 * @param {{ settled?: Cover, cover?: Cover, before?: Cover, seed?: number | null, wording?: Wording }} view
 * `before` is the cover without the literal in question.
 */
export function gridCard(report, { settled, cover, before, seed, wording }) {
  const meanings = { ...MEANINGS, ...wording };
  /** @type {(example: Example, cell: number) => CellState} */
  const stateOf = ({ positive }, cell) => {
    if (isCovered(settled, cell) && (positive || !isCovered(cover, cell))) return "settled";
    if (isCovered(cover, cell)) return "covered";
    return isCovered(before, cell) ? "dropped" : "outside";
  };
  const hint = editor ? "Point at an example to read it; click to go to it." : "Point at an example to read it.";
  const caption = element("p.caption", hint);

  /** @param {boolean} isPositive */
  const half = (isPositive) => {
    const sign = isPositive ? "positive" : "negative";
    const meaning = (/** @type {CellState} */ state) => meanings[state][isPositive ? 0 : 1];
    const members = report.examples.flatMap((example, cell) =>
      example.positive === isPositive ? [{ example, cell, state: stateOf(example, cell) }] : [],
    );
    const cells = members.map(({ example, cell, state }) => {
      const tag = editor && example.origin?.link ? "button" : "i";
      const made = element(`${tag}.cell.${sign}.${state}${cell === seed ? ".seed" : ""}`);
      if (tag === "button") Object.assign(made, { tabIndex: -1, ariaLabel: `${example.text}, ${meaning(state)}` });
      made.addEventListener("pointerenter", () => fill(caption, code(example.text), ` ${meaning(state)}`));
      made.addEventListener("click", () => reveal(example.origin));
      return made;
    });
    const keys = /** @type {CellState[]} */ (Object.keys(MEANINGS)).map((state) => {
      const count = members.filter((member) => member.state === state).length;
      return count > 0 && element("li", element(`i.cell.${sign}.${state}`), `${figure(count)} ${meaning(state)}`);
    });
    const total = report.totals[sign];
    const size = members.length < total ? `a sample of ${figure(members.length)} of ${figure(total)}` : figure(total);
    const heading = element(
      "h4",
      isPositive ? "Positives " : `${capitalised(others.noun)}s `,
      element("span.muted", size),
    );
    return [heading, element("div.cells", cells), element("ul.legend", keys)];
  };

  const density = report.examples.length > 200 ? "dense" : report.examples.length > 60 ? "medium" : "sparse";
  const grid = element(`div.grid.${density}`, half(true), half(false));
  grid.addEventListener("pointerleave", () => fill(caption, hint));
  const sampled = report.isSampled ? "a sample of " : "";
  const closedWorld = `No negatives are given, so the search counts on ${sampled}the other atoms over the arguments' types.`;
  return card("Examples", "", grid, caption, report.isClosedWorld && note(closedWorld));
}

/**
 * For a grid of what a theory covers.
 * @param {SearchReport} report
 * @returns {Wording}
 */
export function settledWording(report) {
  return { covered: ["covered", report.isPositiveOnly ? "covered" : "wrongly covered"] };
}
