// All the steps as a list: passes, their clauses, and each clause's steps.

import { button, capitalised, counted, element, figure, keepInView } from "./dom.js";
import { passName } from "./loop.js";
import { code, sentence } from "./prolog.js";

/**
 * @param {Frame} frame
 * @param {Setting} setting
 * @returns {Content}
 */
function stepLabel(frame, setting) {
  switch (frame.kind) {
    case "start":
      return passName(setting);
    case "newClause":
      return `Clause ${figure(setting.theory.length + 1)}`;
    case "choice":
      return frame.added.length > 1 ? `${figure(frame.added.length)} determinate literals` : frame.added.map(code);
    case "bottom":
      return ["Seed ", code(frame.seed.text)];
    case "search":
      return `Search ${counted(frame.searched, "clause")}`;
    case "tree":
      return `Tree of ${counted(frame.size, "node")}`;
    case "rewrite":
      return capitalised(frame.operation);
    case "accept":
      return frame.member.covers ? `Accept, ${figure(frame.left - frame.newlyCovered)} left` : "Accept a helper";
    case "verdict":
      return "Choose the cheapest theory";
    case "remark":
      return sentence(capitalised(frame.text));
    case "omitted":
      return `${counted(frame.steps, "step")} not shown`;
    case "result":
      return "Result";
  }
}

/**
 * @param {{ frame: Frame, setting: Setting }[]} steps
 * @param {(step: number) => void} go
 */
export function outline(steps, go) {
  const entries = steps.map(({ frame, setting }, step) =>
    button(`.step.step-${frame.kind}`, () => go(step), stepLabel(frame, setting)),
  );
  const view = element("nav", entries);
  view.ariaLabel = "Steps";
  /** @param {number} current */
  const show = (current) => {
    const hasFocus = view.contains(document.activeElement);
    entries.forEach((entry, step) => {
      entry.ariaCurrent = step === current ? "step" : null;
      entry.tabIndex = step === current ? 0 : -1;
      entry.classList.toggle("ahead", step > current);
      if (step !== current) return;
      keepInView(view, entry);
      if (hasFocus) entry.focus({ preventScroll: true });
    });
  };
  return { view, show };
}
