// A tree of buttons that grows to the right, for search trees and decision trees.

import { element, figure, keepInView, selection } from "./dom.js";

/**
 * @template {Forked} T
 * @param {T[]} nodes A parent comes before its children.
 * @param {{ first: number, order: (a: T, b: T) => number, draw: (node: T) => HTMLElement, show: (node: T) => void }} parts
 */
export function branches(nodes, { first, order, draw, show }) {
  /** @type {{ button: HTMLElement, item: T }[]} */
  const options = [];
  /** @type {(parent: number | null, hidden: number) => Content} */
  const level = (parent, hidden) => {
    const children = nodes.filter((node) => node.parent === parent).sort(order);
    const items = children.map((item) => {
      const button = draw(item);
      options.push({ button, item });
      return element("li", button, level(nodes.indexOf(item), item.hiddenChildren));
    });
    if (hidden) items.push(element("li", element("span.more", `${figure(hidden)} more`)));
    return items.length > 0 && element("ul", items);
  };
  const view = element("div.branches.scrolls", level(null, 0));
  const start = options.findIndex(({ item }) => item === nodes[first]);
  const move = selection(options, start, (node, button) => {
    show(node);
    requestAnimationFrame(() => keepInView(view, button));
  });
  return { view, move };
}
