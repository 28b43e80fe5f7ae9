// Puts the page together, and draws the current step.

import { choiceScene } from "./choice.js";
import { button, element, fill, named, others } from "./dom.js";
import { editor } from "./editor.js";
import {
  acceptScene,
  learnerName,
  newClauseScene,
  omittedScene,
  remarkScene,
  rewriteScene,
  startScene,
  verdictScene,
} from "./loop.js";
import { outline } from "./outline.js";
import { icon, player } from "./player.js";
import { resultScene } from "./result.js";
import { bottomScene, searchScene } from "./search.js";
import { treeScene } from "./tree.js";

/** @type {{ [Kind in keyof Views]: (frame: FrameOf<Kind>, setting: Setting) => Scene }} */
const SCENES = {
  start: startScene,
  newClause: newClauseScene,
  choice: choiceScene,
  bottom: bottomScene,
  search: searchScene,
  tree: treeScene,
  rewrite: rewriteScene,
  accept: acceptScene,
  verdict: verdictScene,
  remark: remarkScene,
  omitted: omittedScene,
  result: resultScene,
};

/**
 * @template {keyof Views} Kind
 * @param {FrameOf<Kind>} frame
 * @param {Setting} setting
 */
function sceneOf(frame, setting) {
  return SCENES[frame.kind](frame, setting);
}

/** @param {SearchReport} report */
function withSettings(report) {
  /** @type {Setting} */
  let setting = { report, algorithm: report.algorithm, theory: [] };
  const starts = report.frames.filter(({ kind }) => kind === "start");
  return report.frames.map((frame) => {
    if (frame.kind === "start") {
      const pass = starts.length > 1 ? starts.indexOf(frame) + 1 : undefined;
      setting = { report, algorithm: frame.algorithm, pass, theory: frame.theory };
    }
    const step = { frame, setting };
    if (frame.kind === "accept") setting = { ...setting, theory: [...setting.theory, frame.member] };
    return step;
  });
}

function themeButton() {
  const toggle = () => {
    const { dataset } = document.body;
    const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
  };
  return named(button(".control.theme", toggle, icon("theme")), "Light or dark");
}

/** @param {SearchReport} report */
function mount(report) {
  const steps = withSettings(report);
  const [heading, cards] = [element("div.heading"), element("div.cards")];
  const stage = element("main", heading, cards);
  heading.ariaLive = "polite";
  /** @type {Scene | undefined} */
  let scene;

  /** @param {number} number */
  const show = (number) => {
    const step = steps[number];
    if (!step) return;
    scene = sceneOf(step.frame, step.setting);
    fill(heading, element("h2", scene.title), element("p.story", scene.story));
    const columns = element("div.columns", element("div.stack", scene.main), element("div.stack", scene.side));
    fill(cards, scene.top && element("div.stack.top", scene.top), columns);
    stage.scrollTop = 0;
    list.show(number);
    if (!editor) history.replaceState(null, "", `#${String(number + 1)}`);
  };
  if (report.isPositiveOnly) others.noun = "unlabelled atom";
  const controls = player(report.frames, { show, move: (by) => scene?.move?.(by) });
  const list = outline(steps, controls.go);

  const subtitle = [learnerName(report.algorithm), report.task, report.start && "continued from your choice"];
  const title = element(
    "h1",
    element("code", report.target),
    element("span.muted", subtitle.filter(Boolean).join(" · ")),
  );
  document.title = `${report.target} · ${learnerName(report.algorithm)} · Hornsmith`;
  document.body.classList.toggle("in-editor", editor !== undefined);
  document.body.append(element("header.masthead", title, controls.view, !editor && themeButton()), list.view, stage);
  const goToAddress = () => controls.go((parseInt(location.hash.slice(1)) || 1) - 1);
  window.addEventListener("hashchange", goToAddress);
  goToAddress();
}

/** @type {unknown} */
const data = JSON.parse(document.getElementById("report")?.textContent ?? "");
mount(/** @type {SearchReport} */ (data));
