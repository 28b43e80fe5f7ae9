// A decision tree, and the attributes weighed at the selected node.

import { branches } from "./branches.js";
import { barRow } from "./chart.js";
import { card, counted, element, figure, fill, note } from "./dom.js";
import { code } from "./prolog.js";

const CLASS_COLOURS = 6;

/**
 * @param {FrameOf<"tree">} frame
 * @returns {Scene}
 */
export function treeScene({ nodes, size, leaves }) {
  const classes = [...new Set(nodes.flatMap(({ counts }) => counts.map(([name]) => name)))];
  const colour = (/** @type {string} */ name) => `class-${String(Math.max(classes.indexOf(name), 0) % CLASS_COLOURS)}`;
  const [main, side] = [element("div.stack"), element("div.stack")];

  /** @param {Branch} node */
  const draw = (node) => {
    const shares = node.counts.map(([name, count]) => {
      const share = element(`i.${colour(name)}`);
      share.style.flexGrow = String(count);
      return count > 0 && share;
    });
    const next = node.isLeaf ? element("strong", `→ ${node.class}`) : node.gains[0] && `${node.gains[0][0]}?`;
    return element(
      node.isLeaf ? `button.node.leaf.${colour(node.class)}` : "button.node",
      node.test ? code(node.test) : "all examples",
      element("span.shares", shares),
      element("span.figures", element("span", node.counts.map(([, count]) => figure(count)).join(" : ")), next),
    );
  };
  /** @param {Branch} node */
  const show = (node) => {
    const values = node.gains.map(([, value]) => value);
    const rows = node.gains.map(([name, value], rank) =>
      barRow("div", { label: code(name), value, isChosen: rank === 0 && !node.isLeaf }, values),
    );
    const weighed = rows.length
      ? element("div.chart", rows)
      : note("This is a leaf. It predicts ", code(node.class), ".");
    fill(main, card("Information gain at this node", rows.length > 0 && "in bits", weighed));
    const tests = [];
    for (let at = /** @type {Branch | undefined} */ (node); at?.test; at = nodes[at.parent ?? -1])
      tests.unshift(at.test);
    const counts = node.counts.map(([name, count]) =>
      element("li", element(`i.cell.swatch.${colour(name)}`), `${figure(count)} ${name}`),
    );
    const where = tests.map((test, index) => [index ? " and " : "Where ", code(test)]);
    fill(
      side,
      card("Examples at this node", "", element("ul.legend", counts), note(tests.length ? where : "All of them.")),
    );
  };
  const { view, move } = branches(nodes, { first: 0, order: () => 0, draw, show });

  view.classList.add("decisions");
  const shown = nodes.length < size ? `the upper ${figure(nodes.length)} of ` : "";
  const key = classes.map((name) => element("li", element(`i.cell.swatch.${colour(name)}`), name));
  return {
    title: `A decision tree with ${figure(leaves)} ${leaves === 1 ? "leaf" : "leaves"}`,
    story:
      "Each node splits its examples on the attribute that says most about their class. A path from the root to a leaf reads as a clause.",
    top: card("Decision tree", `${shown}${counted(size, "node")} · ↑ ↓ to select`, view, element("ul.legend", key)),
    main,
    side,
    move,
  };
}
