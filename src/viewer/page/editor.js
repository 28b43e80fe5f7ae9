// What the page asks of VS Code. In a browser there is no editor, and none of this is offered.

import { button, element, named } from "./dom.js";

export const editor = typeof acquireVsCodeApi === "function" ? acquireVsCodeApi() : undefined;

/** @param {Origin | null} origin */
export function reveal(origin) {
  if (origin?.link) editor?.postMessage({ type: "reveal", ...origin.link });
}

/**
 * `content`, which in the editor leads to where it is written.
 * @param {Origin | null} origin
 * @param {...Content} content
 */
export function sourced(origin, ...content) {
  const parts = [content, origin && element("span.origin", origin.label)];
  return editor && origin?.link ? button(".sourced", () => reveal(origin), parts) : element("span.sourced", parts);
}

/**
 * A button that runs the search again from `clause`, keeping the clauses learned before it.
 * @param {Setting} setting
 * @param {ClauseText} clause
 * @param {string} label
 */
export function continueButton(setting, clause, label) {
  const clauses = [...setting.theory.filter(({ origin }) => !origin).map((member) => member.clause), clause];
  const isCutShort = clauses.some(({ head, body }) => [head, ...body].some((literal) => literal.endsWith("…")));
  const start = clauses.map(({ head, body }) => `${head}${body.length ? " :- " : ""}${body.join(", ")} .`).join("\n");
  if (!editor || isCutShort) return undefined;
  const made = button(".action", () => editor.postMessage({ type: "continue", start }), label);
  return named(made, `${label}, and let the search go on from there`);
}

/**
 * @param {SearchReport} report
 * @param {string[]} clauses
 */
export function insertButton({ start }, clauses) {
  const insert = () => editor?.postMessage({ type: "insert", ...(start ? { start } : {}), clauses });
  return editor && clauses.length > 0 && button(".action", insert, "Insert into the task");
}
