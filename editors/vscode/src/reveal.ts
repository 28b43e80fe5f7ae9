import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";

/** Selects a place in the source, in the column that already shows its file if there is one. */
export async function reveal({ uri, range }: { uri: string; range?: Range }): Promise<void> {
  const file = vscode.Uri.parse(uri, true);
  const shown = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === file.toString());
  const options: vscode.TextDocumentShowOptions = {
    viewColumn: shown?.viewColumn ?? vscode.ViewColumn.One,
    selection: range && new vscode.Range(range.start.line, range.start.character, range.end.line, range.end.character),
  };
  // `showTextDocument` keeps a document open for minutes after its tab is closed, where it hides the file on disk.
  await vscode.commands.executeCommand("vscode.open", file, options);
}
