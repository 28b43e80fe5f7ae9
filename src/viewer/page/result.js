// The final theory, its confusion matrix and its mistakes.

import { capitalised, card, counted, element, figure, note } from "./dom.js";
import { insertButton, sourced } from "./editor.js";
import { gridCard, settledWording } from "./grid.js";
import { clauseView, code, sentence } from "./prolog.js";
import { theoryList } from "./theory.js";

/**
 * @param {FrameOf<"result">} frame
 * @param {Setting} setting
 * @returns {Scene}
 */
export function resultScene(frame, { report }) {
  const { theory, leftOut, nearestMiss } = frame;
  const size = theory.length + leftOut;
  const theoryView = card(
    "Theory",
    insertButton(report, frame.newClauses),
    size > 0 && theoryList(theory),
    leftOut > 0 && note(`${counted(leftOut, "further clause")} not shown.`),
    size + frame.remarks.length === 0 && note("No clause was found."),
    frame.remarks.map((remark) => note(sentence(capitalised(remark)))),
  );
  return {
    title: size ? `A theory of ${counted(size, "clause")}` : "No theory",
    story: `It covers ${frame.summary}.`,
    top: [theoryView, nearestMiss && card("Nearest miss", "", clauseView(nearestMiss))],
    main: [confusionCard(frame), mistakesCard(frame)],
    side: gridCard(report, { cover: frame.settled, wording: settledWording(report) }),
  };
}

/** @param {FrameOf<"result">} frame */
function confusionCard({ confusion, measures }) {
  const { tp, fn, fp, tn, unlabelled, unlabelled_covered: derived } = confusion;
  /** @type {(count: number, name: string, isRight: boolean) => Content} */
  const cell = (count, name, isRight) =>
    element(count ? (isRight ? "td.right" : "td.wrong") : "td", element("strong", figure(count)), name);
  const matrix = element(
    "table.confusion",
    element("tr", element("td.corner"), element("th", "covered"), element("th", "not covered")),
    element("tr", element("th", "positive"), cell(tp, "true positives", true), cell(fn, "false negatives", false)),
    unlabelled > 0
      ? element(
          "tr",
          element("th", "unlabelled"),
          element("td", figure(derived)),
          element("td", figure(unlabelled - derived)),
        )
      : element("tr", element("th", "negative"), cell(fp, "false positives", false), cell(tn, "true negatives", true)),
  );
  // Rounded down, so that 100% means no mistake.
  const percent = (/** @type {number} */ share) => `${String(Math.floor(share * 1000 + 1e-9) / 10)}%`;
  const figures = measures.map(([name, share]) =>
    element("div", element("dt", name), element("dd", share === null ? "–" : percent(share))),
  );
  const basis = confusion.sampled ? "estimated from a sample" : "on the training examples";
  return card("Confusion matrix", basis, matrix, element("dl.measures", figures));
}

/** @param {FrameOf<"result">} frame */
function mistakesCard({ misclassified, confusion }) {
  const all = confusion.fn + confusion.fp;
  const items = misclassified.map(({ text, positive, origin }) =>
    element(
      "li",
      element(positive ? "i.cell.positive.outside" : "i.cell.negative.covered"),
      sourced(origin, code(text)),
      element("span.muted", positive ? "not covered" : "wrongly covered"),
    ),
  );
  const size = items.length < all ? `${figure(items.length)} of ${figure(all)}` : figure(all);
  return all > 0 && card("Misclassified", size, element("ul.mistakes.scrolls", items));
}
