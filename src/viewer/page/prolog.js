// Prolog text, coloured.

import { element } from "./dom.js";

const TOKEN = /('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[\p{L}\p{N}_]+(?:\.\d+)?)/u;

/** @param {string} text */
export function code(text) {
  const parts = text.split(TOKEN);
  const tokens = parts.map((part, index) => {
    if (index % 2 === 0) return part;
    if (/^[\p{Lu}_]/u.test(part)) return element("var", part);
    return element(parts[index + 1]?.startsWith("(") ? "span.functor" : "span.constant", part);
  });
  return element("code", tokens);
}

/**
 * A sentence from a learner, in which code stands in backticks.
 * @param {string} text
 */
export function sentence(text) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? code(part) : part));
}

/**
 * @param {ClauseText} clause
 * @param {(position: number) => string | false} [mark] A class for each body literal.
 * @param {string} [end]
 */
export function clauseView({ head, body }, mark = () => false, end = ".") {
  const literals = body.map((literal, position) => {
    const marked = mark(position);
    const text = element(marked ? `span.literal.${marked}` : "span.literal", code(literal));
    return [" ", element("span.goal", text, position < body.length - 1 ? "," : end)];
  });
  return element("div.clause", element("span.goal", code(head), body.length ? " :-" : end), literals);
}
