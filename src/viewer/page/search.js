// Progol's seed and bottom clause, and any learner's search tree.

import { branches } from "./branches.js";
import { card, counted, element, figure, fill, note, others, tally } from "./dom.js";
import { continueButton, sourced } from "./editor.js";
import { gridCard } from "./grid.js";
import { clauseView, code } from "./prolog.js";
import { theoryCard } from "./theory.js";

/** A bottom clause with more literals would push the selected clause out of sight. */
const LONG_BOTTOM = 30;

/**
 * @param {FrameOf<"bottom">} frame
 * @param {Setting} setting
 * @returns {Scene}
 */
export function bottomScene(frame, { report, theory }) {
  const size = counted(frame.clause.body.length + frame.leftOut, "literal");
  return {
    title: ["Build the bottom clause of ", code(frame.seed.text)],
    story: `The bottom clause is all that the background says about this seed, within the bias: ${size}. Any clause that covers the seed is a generalisation of it.`,
    main: [bottomCard(frame), theoryCard(theory)],
    side: gridCard(report, { settled: frame.settled, seed: frame.cell }),
  };
}

/**
 * @param {FrameOf<"search">} frame
 * @param {Setting} setting
 * @returns {Scene}
 */
export function searchScene(frame, setting) {
  const { nodes, bottom, settled } = frame;
  const [detail, side] = [element("div.stack"), element("div.stack")];
  /** @type {Set<SearchNode>} */
  const path = new Set();
  for (let node = nodes[frame.best]; node; node = nodes[node.parent ?? -1]) path.add(node);
  const best = nodes[frame.best];

  /** @param {SearchNode} node */
  const draw = (node) => {
    const isBest = node === best;
    const classes = [path.has(node) && ".on-path", isBest && ".best", node.pruned && !isBest && ".pruned"];
    const verdict = isBest ? "★ " : node.pruned ? "✂ " : "";
    return element(
      `button.node${classes.filter(Boolean).join("")}`,
      novelty(node, nodes[node.parent ?? -1]),
      element(
        "span.figures",
        tally(node.covers, node.isBound),
        verdict + (node.isBound ? "" : `score ${score(node.score)}`),
      ),
    );
  };
  /** @param {SearchNode} node */
  const show = (node) => {
    const action = node !== best && continueButton(setting, node.clause, "Take this clause");
    const clause = card(
      node !== best ? "Selected clause" : frame.isWinner ? "Chosen clause" : "Highest-scoring clause",
      [`tried as number ${figure(node.turn)}`, action],
      clauseView(node.clause),
      note(nodeStory(node)),
    );
    const cards = [bottom && bottomCard(bottom, node.lit), clause];
    fill(detail, (bottom?.clause.body.length ?? 0) > LONG_BOTTOM ? cards.reverse() : cards);
    fill(side, gridCard(setting.report, { settled, cover: node.cover, seed: bottom?.cell }));
  };
  /** @type {(a: SearchNode, b: SearchNode) => number} */
  const order = (a, b) => Number(path.has(b)) - Number(path.has(a)) || b.score - a.score;
  const { view, move } = branches(nodes, { first: frame.best, order, draw, show });

  const shown = nodes.length < frame.searched ? `showing ${figure(nodes.length)} of ` : "";
  const { totals, examples } = setting.report;
  const { positive = 0, negative = 0 } = nodes[0]?.covers ?? {};
  const isLarge = examples.length < totals.positive + totals.negative;
  const key = note(
    "Each box adds to the clause on its left, and counts the examples covered",
    isLarge && (positive < frame.left || negative < totals.negative) && ", which may be a sample",
    `. ★ ${frame.isWinner ? "chosen" : "highest score"}, ✂ pruned.`,
  );
  const ending = frame.isWinner ? "The starred one leads to the accepted clause." : "None of them is accepted.";
  return {
    title: bottom
      ? ["Search from the seed ", code(bottom.seed.text)]
      : `Search for clause ${figure(setting.theory.length + 1)}`,
    story: `The search scored ${counted(frame.searched, "clause")}${frame.pruned ? ` and pruned ${figure(frame.pruned)}` : ""}. ${ending}`,
    top: card("Search tree", `${shown}${counted(frame.searched, "clause")} · ↑ ↓ to select`, view, key),
    main: detail,
    side: [side, theoryCard(setting.theory)],
    move,
  };
}

/**
 * The literals that a node adds to its parent, and those that it drops.
 * @param {SearchNode} node
 * @param {SearchNode | undefined} parent
 */
function novelty({ clause }, parent) {
  const inherited = parent?.clause.body ?? [];
  const lines = [
    ...(parent?.clause.head === clause.head && clause.body.length ? [] : [code(clause.head)]),
    ...clause.body.filter((literal) => !inherited.includes(literal)).map(code),
    ...inherited
      .filter((literal) => !clause.body.includes(literal))
      .map((literal) => element("s.muted", code(literal))),
  ];
  return lines.length > 4 ? [lines.slice(0, 3), element("span.muted", `${figure(lines.length - 3)} more`)] : lines;
}

/** @param {number} value */
function score(value) {
  return String(Number(value.toFixed(3))).replace("-", "−");
}

/** @param {SearchNode} node */
function nodeStory({ covers, isBound, pruned, score: value }) {
  const negatives = `${isBound ? "at most " : ""}${counted(covers.negative, others.noun)}`;
  const scored = isBound ? "" : `, and scores ${score(value)}`;
  const fate = pruned ? ` Not refined further: ${pruned}.` : "";
  return `Covers ${counted(covers.positive, "positive")} and ${negatives}${scored}.${fate}`;
}

/**
 * @param {Bottom} bottom
 * @param {number[]} [lit]
 */
function bottomCard({ seed, clause, leftOut }, lit) {
  const mark = (/** @type {number} */ position) => lit !== undefined && (lit.includes(position) ? "lit" : "unlit");
  return card(
    "Bottom clause",
    sourced(seed.origin, "seed ", code(seed.text)),
    element("div.bottom", clauseView(clause, mark, leftOut ? ", …" : ".")),
    leftOut > 0 && note(`${counted(leftOut, "further literal")} not shown.`),
  );
}
