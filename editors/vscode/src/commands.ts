/** The commands of the palette, the keys and the menus. */

import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { reportFailure } from "./failure";
import { induce, induceWithLearner } from "./induce";
import { PROLOG, prologEditor } from "./language";
import type { Subject } from "./protocol";
import type { Server } from "./server";
import { Row } from "./tree";
import { Viewer } from "./viewer";

type Command = (argument: unknown) => Promise<void> | void;

export function registerCommands(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  const viewer = new Viewer(server);
  const onSubject =
    (run: (subject: Subject) => Promise<void>): Command =>
    async (argument) => {
      const subject = subjectOf(argument);
      if (!subject) throw new Error("open a Prolog file first.");
      if (!(await server.client())) throw new Error('the server is off. Run "Hornsmith: Restart the Server".');
      await run(subject);
    };

  const commands: Record<string, Command> = {
    induceClauseFoil: onSubject((subject) => induce({ ...subject, algorithm: "foil", goal: "clause" })),
    induceClauseProgol: onSubject((subject) => induce({ ...subject, algorithm: "progol", goal: "clause" })),
    induceDefinition: onSubject((subject) => induce({ ...subject, goal: "definition" })),
    induceWith: onSubject(induceWithLearner),
    showSearch: onSubject((subject) => viewer.open(subject)),
    cancel: () => server.cancelSearches(),
    openExample: () => openExample(context),
    restart: () => server.restart(),
    showLog: () => server.log.show(),
  };
  const register = ([name, run]: [string, Command]): vscode.Disposable =>
    vscode.commands.registerCommand(`hornsmith.${name}`, (argument: unknown) =>
      Promise.resolve(run(argument)).catch(reportFailure),
    );
  return vscode.Disposable.from(viewer, ...Object.entries(commands).map(register));
}

/** A menu passes its row or its editor's URI; the palette and the keys pass nothing. */
function subjectOf(argument: unknown): Subject | undefined {
  if (argument instanceof Row) return argument.subject;
  const editor = prologEditor(argument instanceof vscode.Uri ? argument : undefined);
  if (!editor) return undefined;
  const { line, character } = editor.selection.active;
  return { uri: editor.document.uri.toString(), position: { line, character } };
}

/** An unsaved copy, beside the walkthrough if that is open. */
async function openExample(context: vscode.ExtensionContext): Promise<void> {
  const content = await readFile(context.asAbsolutePath("dist/family.pl"), "utf8");
  const document = await vscode.workspace.openTextDocument({ language: PROLOG, content });
  const isBehindPage = vscode.window.tabGroups.activeTabGroup.activeTab && !vscode.window.activeTextEditor;
  await vscode.window.showTextDocument(document, isBehindPage ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
}
