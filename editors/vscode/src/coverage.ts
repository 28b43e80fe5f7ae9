/** Keeps the gutter and the status bar in step with the server. */

import * as vscode from "vscode";
import { coalesced } from "./coalesce";
import { Gutter } from "./gutter";
import { PROLOG } from "./language";
import type { Server } from "./server";
import { StatusBar } from "./statusBar";
import { isTable } from "./tables";

export function showCoverage(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  const gutter = new Gutter(context);
  const statusBar = new StatusBar();

  const refresh = coalesced(async () => {
    if (vscode.window.activeTextEditor?.document.languageId !== PROLOG) statusBar.show([]);
    for (const editor of vscode.window.visibleTextEditors) {
      const { uri, version, languageId } = editor.document;
      const tasks = languageId === PROLOG || isTable(editor.document) ? await server.tasks(uri.toString()) : [];
      // The ranges are for older text, and an edit does not always change the coverage.
      if (editor.document.version !== version) {
        refresh();
        return;
      }
      const targets = tasks?.flatMap((task) => task.targets) ?? [];
      gutter.show(editor, targets);
      if (editor !== vscode.window.activeTextEditor) continue;
      if (languageId === PROLOG && !(await server.client())) statusBar.showStopped();
      else statusBar.show(targets);
    }
  });

  refresh();
  return vscode.Disposable.from(
    gutter,
    statusBar,
    server.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.window.onDidChangeVisibleTextEditors(refresh),
    // A change of language closes a document and opens it again.
    vscode.workspace.onDidOpenTextDocument(refresh),
    vscode.workspace.onDidChangeConfiguration(refresh),
  );
}
