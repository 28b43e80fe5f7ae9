import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";

/** Selects a place in the source, in the column that already shows its file if there is one. */
export async function reveal({ uri, range: { start, end } }: Location): Promise<void> {
  const file = vscode.Uri.parse(uri, true);
  const shown = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === file.toString());
  await vscode.window.showTextDocument(file, {
    viewColumn: shown?.viewColumn ?? vscode.ViewColumn.One,
    selection: new vscode.Range(start.line, start.character, end.line, end.character),
  });
}
