// Building elements. All text goes in as text, never as markup.

/**
 * @param {string} selector A tag and its classes, such as `p.note`.
 * @param {...Content} content
 */
export function element(selector, ...content) {
  const [tag = "div", ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  fill(made, content);
  return made;
}

/**
 * @param {Element} parent
 * @param {...Content} content
 */
export function fill(parent, ...content) {
  parent.replaceChildren(...flatten(content));
}

/**
 * @param {Content} content
 * @returns {(Node | string)[]}
 */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  return content ? [content] : [];
}

/**
 * @param {string} selector
 * @param {() => void} action
 * @param {...Content} content
 */
export function button(selector, action, ...content) {
  const made = element(`button${selector}`, content);
  made.addEventListener("click", action);
  return made;
}

/**
 * Gives an element the name that its tooltip shows and a screen reader speaks.
 * @param {HTMLElement} target
 * @param {string} name
 */
export function named(target, name) {
  target.title = target.ariaLabel = name;
  return target;
}

/**
 * @param {Content} title
 * @param {Content} aside
 * @param {...Content} content
 */
export function card(title, aside, ...content) {
  return element("section.card", element("header", element("h3", title), element("span.aside", aside)), content);
}

/** @param {...Content} content */
export function note(...content) {
  return element("p.note", content);
}

/** @param {number} count */
export function figure(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** What the examples that are not positive are called. Without negatives, they are only unlabelled. */
export const others = { noun: "negative" };

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Such as `+6 −2`.
 * @param {Counts} counts
 * @param {boolean} [isBound] The negatives may be fewer.
 */
export function tally(counts, isBound) {
  const negative = `${isBound ? "≤" : "−"}${figure(counts.negative)}`;
  return element(
    "span.tally",
    element("span.positive", `+${figure(counts.positive)}`),
    element(counts.negative ? "span.negative" : "span.muted", negative),
  );
}

/**
 * Scrolls `pane` alone, where `scrollIntoView` would move the page too.
 * @param {Element} pane
 * @param {Element} target
 */
export function keepInView(pane, target) {
  const [outer, inner, margin] = [pane.getBoundingClientRect(), target.getBoundingClientRect(), 24];
  pane.scrollTop += Math.min(0, inner.top - outer.top - margin) || Math.max(0, inner.bottom - outer.bottom + margin);
  pane.scrollLeft += Math.min(0, inner.left - outer.left - margin) || Math.max(0, inner.right - outer.right + margin);
}

/**
 * One of several buttons is selected at a time, by a click or by `move`.
 * @template T
 * @param {{ button: HTMLElement, item: T }[]} options
 * @param {number} first
 * @param {(item: T, button: HTMLElement) => void} show
 */
export function selection(options, first, show) {
  let selected = first;
  /** @param {number} index */
  const select = (index) => {
    const option = options[index];
    if (!option) return;
    const hasFocus = options.some(({ button }) => button === document.activeElement);
    selected = index;
    options.forEach(({ button }) => {
      button.ariaPressed = String(button === option.button);
      button.tabIndex = button === option.button ? 0 : -1;
    });
    if (hasFocus) option.button.focus();
    show(option.item, option.button);
  };
  options.forEach(({ button }, index) => button.addEventListener("click", () => select(index)));
  select(first);
  return (/** @type {number} */ by) => select(selected + by);
}
