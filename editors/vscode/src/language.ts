/** Switches a document to Prolog when its content or neighbours say so. The manifest claims no shared extension. */

import path from "node:path";
import * as vscode from "vscode";
import { isProlog, OPENING_LENGTH } from "./detect";

export const PROLOG = "prolog";

export function recogniseProlog(): vscode.Disposable {
  // A document is decided once, so that a language chosen by hand stays.
  const decided = new WeakSet<vscode.TextDocument>();

  async function examine(document: vscode.TextDocument): Promise<void> {
    if (decided.has(document) || document.uri.scheme !== "file") return;
    const opening = document.getText(new vscode.Range(document.positionAt(0), document.positionAt(OPENING_LENGTH)));
    const isSettled = document.languageId === PROLOG || isAssociated(document);
    const verdict = !isSettled && (await isProlog(document.fileName, opening));
    if (verdict === undefined || document.isClosed) return;
    decided.add(document);
    if (verdict) await vscode.languages.setTextDocumentLanguage(document, PROLOG);
  }

  for (const document of vscode.workspace.textDocuments) void examine(document);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(examine),
    vscode.workspace.onDidChangeTextDocument((change) => examine(change.document)),
  );
}

/** Whether the user's `files.associations` names a language for the document. */
function isAssociated(document: vscode.TextDocument): boolean {
  const associations = vscode.workspace.getConfiguration("files", document).get<object>("associations", {});
  const matches = (glob: string): boolean =>
    vscode.languages.match({ pattern: path.isAbsolute(glob) ? glob : `**/${glob}` }, document) > 0;
  return Object.keys(associations).some(matches);
}

/** The Prolog editor that has the focus or, while a panel has it, one that is in view. */
export function prologEditor(uri?: vscode.Uri): vscode.TextEditor | undefined {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const isWanted = ({ document }: vscode.TextEditor): boolean =>
    document.languageId === PROLOG && (!uri || document.uri.toString() === uri.toString());
  return editors.find((editor) => editor && isWanted(editor));
}
