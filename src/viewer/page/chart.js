// One row of a bar chart of gains.

import { element } from "./dom.js";

/**
 * @param {string} tag
 * @param {{ label: Content, value: number, isChosen: boolean, detail?: Content }} row
 * @param {number[]} values All the chart's values, which set its scale.
 */
export function barRow(tag, { label, value, isChosen, detail }, values) {
  const bar = element("i");
  bar.style.width = `${String((100 * Math.max(value, 0)) / Math.max(...values, 1e-9))}%`;
  return element(
    `${tag}.bar${isChosen ? ".chosen" : ""}`,
    element("span.tick", isChosen && "✓"),
    element("span.label", label),
    element("span.track", bar),
    element("span.value", decimal(value)),
    detail,
  );
}

/** @param {number} value */
export function decimal(value) {
  return (Math.abs(value) < 0.0005 ? 0 : value).toFixed(3).replace("-", "−");
}
