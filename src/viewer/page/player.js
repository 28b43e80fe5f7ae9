// The controls that move through the steps, and their keys.

import { button, element, figure, fill, named } from "./dom.js";

const STEP_MILLISECONDS = 2000;

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.5 2.6 11.9 4l-4 4 4 4-1.4 1.4L5.1 8z",
  play: "M4.5 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  next: "M5.5 2.6 4.1 4l4 4-4 4 1.4 1.4L10.9 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
  theme: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zm0 1.4a5.1 5.1 0 0 1 0 10.2z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const svg = "http://www.w3.org/2000/svg";
  const [image, path] = [document.createElementNS(svg, "svg"), document.createElementNS(svg, "path")];
  image.setAttribute("viewBox", "0 0 16 16");
  path.setAttribute("d", ICONS[name]);
  image.append(path);
  return image;
}

/**
 * @param {Frame[]} frames
 * @param {{ show: (step: number) => void, move: (by: number) => void }} stage
 */
export function player(frames, stage) {
  const last = frames.length - 1;
  let current = -1;
  /** @type {number | undefined} */
  let timer;

  const slider = Object.assign(document.createElement("input"), { type: "range", max: String(last) });
  const position = element("span.position");
  /** @param {number} wanted */
  const show = (wanted) => {
    const step = Math.max(0, Math.min(last, wanted));
    if (step === current) return;
    current = step;
    slider.value = String(step);
    fill(position, `${figure(step + 1)} / ${figure(last + 1)}`);
    stage.show(step);
  };
  /** @param {boolean} isPlaying */
  const setPlaying = (isPlaying) => {
    clearInterval(timer);
    timer = isPlaying ? window.setInterval(advance, STEP_MILLISECONDS) : undefined;
    fill(named(play, isPlaying ? "Pause (space)" : "Play (space)"), icon(isPlaying ? "pause" : "play"));
    if (isPlaying) show(current === last ? 0 : current + 1);
  };
  const advance = () => {
    show(current + 1);
    if (current === last) setPlaying(false);
  };
  /** @param {number} step */
  const go = (step) => {
    setPlaying(false);
    show(step);
  };
  const toggle = () => setPlaying(timer === undefined);
  const play = button(".control.play", toggle);
  const clauseStarts = frames.flatMap(({ kind }, step) => (kind === "newClause" || kind === "start" ? [step] : []));

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => go(current - 1),
    ArrowRight: () => go(current + 1),
    ArrowUp: () => stage.move(-1),
    ArrowDown: () => stage.move(1),
    Home: () => go(0),
    End: () => go(last),
    "[": () => go(clauseStarts.findLast((step) => step < current) ?? 0),
    "]": () => go(clauseStarts.find((step) => step > current) ?? last),
    " ": toggle,
  };
  document.addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && document.activeElement?.matches(".action, .sourced, .theme");
    const action = keys[event.key];
    if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.match(/Up|Down/) && !document.querySelector("main [aria-pressed]")) return;
    event.preventDefault();
    action();
  });
  slider.addEventListener("input", () => go(Number(slider.value)));

  /** @type {(name: keyof typeof ICONS, label: string, key: string) => Content} */
  const control = (name, label, key) =>
    named(
      button(".control", () => keys[key]?.(), icon(name)),
      label,
    );
  const view = element(
    "div.player",
    control("first", "First step (Home)", "Home"),
    control("back", "Previous step (←)", "ArrowLeft"),
    play,
    control("next", "Next step (→)", "ArrowRight"),
    control("last", "Result (End)", "End"),
    named(slider, "Step"),
    position,
  );
  return { view, go };
}
