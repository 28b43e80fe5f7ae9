/** CSV files, which get marks and hovers but none of Prolog's features. */

import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

const documentSelector = [{ scheme: "file", pattern: "**/*.{csv,tsv,CSV,TSV}" }];

export function isTable(document: vscode.TextDocument): boolean {
  return vscode.languages.match(documentSelector, document) > 0;
}

/** Whether a theory or a task lies near a table. The server decides whether it is about that table. */
export async function mayBeOfATask(table: string): Promise<boolean> {
  const folder = path.dirname(table);
  for (const near of [folder, path.dirname(folder)]) {
    const names = await readdir(near).catch(() => []);
    for (const name of names.filter((name) => name.endsWith(".pl"))) {
      if (near === folder && name.endsWith("hypothesis.pl")) return true;
      const text = await readFile(path.join(near, name), "utf8").catch(() => "");
      if (/hornsmith:\s*background/.test(text)) return true;
    }
  }
  return false;
}

/** Sends open tables to a server that has just started, and asks it for their hovers. */
export function followTables(client: lsp.LanguageClient): void {
  const id = "hornsmith.tables";
  const syncKind = lsp.TextDocumentSyncKind.Incremental;
  const registration = { id, registerOptions: { documentSelector } };
  client.getFeature(lsp.DidOpenTextDocumentNotification.method).register(registration);
  client.getFeature(lsp.DidCloseTextDocumentNotification.method).register(registration);
  client.getFeature(lsp.HoverRequest.method).register(registration);
  client
    .getFeature(lsp.DidChangeTextDocumentNotification.method)
    .register({ id, registerOptions: { documentSelector, syncKind } });
}
