// The inner loop: the candidate literals, and the gain of the selected one worked out.

import { bindingsCard } from "./bindings.js";
import { barRow, decimal } from "./chart.js";
import { card, counted, element, figure, fill, keepInView, note, others, selection, tally } from "./dom.js";
import { continueButton } from "./editor.js";
import { gridCard } from "./grid.js";
import { clauseView, code } from "./prolog.js";

/**
 * @param {FrameOf<"choice">} frame
 * @param {Setting} setting
 * @returns {Scene}
 */
export function choiceScene(frame, setting) {
  const { clause, candidates, settled } = frame;
  const [top, working, side] = [element("div.stack"), element("div.stack"), element("div.stack")];

  /** @param {Candidate} [candidate] */
  const show = (candidate) => {
    const isRival = candidate?.isChosen === false;
    const grown = { head: clause.head, body: [...clause.body, ...(isRival ? [candidate.literal] : frame.added)] };
    const mark = (/** @type {number} */ position) => position >= clause.body.length && (isRival ? "tried" : "lit");
    const aside = isRival && [
      "with a literal that was not chosen",
      continueButton(setting, grown, "Take this literal"),
    ];
    fill(top, card("Clause so far", aside, clauseView(grown, mark, "")));
    fill(working, candidate && formulaCard(candidate));
    const grid = gridCard(setting.report, { settled, before: frame.cover, cover: candidate?.cover ?? frame.cover });
    fill(side, grid, bindingsCard(frame.bindings, candidate));
  };

  const values = candidates.map(({ value }) => value);
  const options = candidates.map((item) => ({
    item,
    button: barRow("button", { ...item, label: code(item.literal), detail: tally(item.gain.examples_after) }, values),
  }));
  const chosen = candidates.findIndex(({ isChosen }) => isChosen);
  if (!candidates.length) show();
  const labels = ["", "literal", "", "gain", "examples"].map((label) => element("span", label));
  const chart = element(
    "div.chart",
    element("div.bar.labels", labels),
    options.map(({ button }) => button),
  );
  const move = selection(options, Math.max(chosen, 0), (candidate, button) => {
    show(candidate);
    requestAnimationFrame(() => keepInView(chart, button));
  });
  const [first = ""] = frame.added;
  return {
    title: frame.added.length > 1 ? `Add ${counted(frame.added.length, "literal")}` : ["Add ", code(first)],
    story: choiceStory(frame, candidates[chosen]),
    top,
    main: [
      candidates.length > 0 && card("Best candidates", `${figure(candidates.length)} shown · ↑ ↓ to compare`, chart),
      working,
    ],
    side,
    move,
  };
}

/**
 * @param {FrameOf<"choice">} frame
 * @param {Candidate | undefined} chosen
 */
function choiceStory({ reason, added, candidates }, chosen) {
  if (reason === "determinate") {
    const [subject, gives] =
      added.length > 1 ? ["these are added for being", "each gives"] : ["this one is added for being", "it gives"];
    const why = `${gives} every positive binding exactly one extension, so new variables come at no cost`;
    return `No literal gains enough, so ${subject} determinate: ${why}. Unused ones are dropped later.`;
  }
  if (reason === "linking") {
    return "No literal gains anything now. This one brings in a variable that a later literal can test.";
  }
  if (!chosen) return "";
  const { examples_before: before, examples_after: after } = chosen.gain;
  const isTied = candidates.some((other) => other !== chosen && Math.abs(other.value - chosen.value) < 1e-6);
  const rank =
    candidates.length === 1 ? "Its gain is" : isTied ? "It ties for the highest gain," : "It has the highest gain,";
  const negatives = after.negative
    ? `${figure(after.negative)} of ${counted(before.negative, others.noun)}`
    : `no ${others.noun}`;
  const positives = `${figure(after.positive)} of ${counted(before.positive, "positive")}`;
  const why = after.negative === before.negative ? " It still gains, because gain counts bindings, not examples." : "";
  return `${rank} ${decimal(chosen.value)}${chosen.gain.is_cut_short ? ", on a sample of the examples" : ""}. With it the clause keeps ${positives} and covers ${negatives}.${chosen.value > 0 ? why : ""}`;
}

/** @param {Candidate} candidate */
function formulaCard({ literal, gain, value }) {
  const { bindings_before: before, bindings_after: after, extended } = gain;
  const positive = (/** @type {string} */ text) => element("span.positive", text);
  const negative = (/** @type {string} */ text) => element("span.negative", text);
  /** @type {(p: string, n: string) => Content} */
  const logarithm = (p, n) => [
    element("span", "log", element("sub", "2")),
    element("span.fraction", element("span", positive(p)), element("span", positive(p), " + ", negative(n))),
  ];
  /** @type {(t: string, left: Content, right: Content) => Content} */
  const line = (t, left, right) => element("span.term", `= ${t} · (`, left, "−", right, ")");
  const counts = (/** @type {Counts} */ of) => logarithm(figure(of.positive), figure(of.negative));
  const formula = element(
    "div.formula",
    line("t", logarithm("p₁", "n₁"), logarithm("p₀", "n₀")),
    line(figure(extended), counts(after), counts(before)),
    element("span.term", "=", element("strong", decimal(value))),
  );
  const key = "p₀ and n₀ count the positive and negative bindings before the literal, p₁ and n₁ those after it. ";
  return card(
    ["Foil_Gain of ", code(literal)],
    gain.is_cut_short && "counted on a sample",
    formula,
    note(key, "t counts the positive bindings that survive."),
  );
}
