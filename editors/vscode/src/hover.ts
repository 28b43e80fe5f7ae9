import * as vscode from "vscode";

const TABLE = /^\| .*\n\| :-.*(\n\| .*)*/gm;
/** A bar between two cells, but not in the rule below the header. A user's own bars are escaped. */
const BORDER = / \| (?!-+: )/g;

/** VS Code gives a table's cells no padding, so that neighbouring columns would run together. */
export function spaceColumns(hover: vscode.Hover): vscode.Hover {
  for (const content of hover.contents) {
    if (content instanceof vscode.MarkdownString) {
      content.value = content.value.replace(TABLE, (table) => table.replace(BORDER, " | &emsp;"));
    }
  }
  return hover;
}
