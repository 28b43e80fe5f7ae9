/** The side view: tasks, their targets, and each target's clauses and misclassified examples. */

import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { coalesced } from "./coalesce";
import type { Clause, Example, Subject, Target, Task } from "./protocol";
import { reveal } from "./reveal";
import type { Server } from "./server";
import { coverage, plainLabel, shortCoverage, verdict } from "./text";

const REVEAL = "hornsmith.reveal";
const STATUS_WORDS = { covered: "covered", uncovered: "not covered", undecided: "undecided", error: "raises an error" };

export class Row extends vscode.TreeItem {
  children: Row[] = [];
  /** What a command on this row is about. */
  subject?: Subject;

  constructor(label: string, description: string, location?: Location | null) {
    super(plainLabel(label));
    this.description = plainLabel(description);
    this.tooltip = `${plainLabel(label)}\n${this.description}`;
    if (location) this.command = { title: "Go to the Source", command: REVEAL, arguments: [location] };
  }

  with(icon: string, children: Row[] = []): this {
    this.iconPath = new vscode.ThemeIcon(icon);
    this.children = children;
    if (children.length > 0) this.collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
    return this;
  }
}

export function showTasks(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<undefined>();
  let shown: Task[] = [];
  let roots: Row[] = [];
  const view = vscode.window.createTreeView<Row>("hornsmith.tasks", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getChildren: (row) => row?.children ?? roots,
    },
  });

  const refresh = coalesced(async () => {
    if (!view.visible) return;
    const tasks = (await server.tasks()) ?? [];
    // Redrawing would swallow a click that is on its way.
    if (isDeepStrictEqual(tasks, shown)) return;
    shown = tasks;
    roots = tasks.filter((task) => task.targets.length > 0).map((task) => taskRow(task, context));
    changed.fire(undefined);
  });

  refresh();
  return vscode.Disposable.from(
    view,
    changed,
    server.onDidChange(refresh),
    view.onDidChangeVisibility(refresh),
    vscode.commands.registerCommand(REVEAL, reveal),
  );
}

function taskRow(task: Task, context: vscode.ExtensionContext): Row {
  const targets = task.targets.map((target) => targetRow(task, target, context));
  return Object.assign(new Row(task.name, task.layout).with("beaker", targets), { id: `${task.uri} ${task.name}` });
}

function targetRow(task: Task, target: Target, context: vscode.ExtensionContext): Row {
  const clauses = group("Clauses", "list-ordered", target.clauseCount, target.clauses.map(clauseRow));
  const examples = target.misclassified.map((example) => exampleRow(example, context));
  const mistakes = group("Misclassified", "warning", target.counts.fn + target.counts.fp, examples);
  const row = new Row(target.name, shortCoverage(target.counts), target.location).with("target", [
    ...clauses,
    ...mistakes,
  ]);
  const source = target.closedWorld ? ", which come from the closed world" : "";
  row.tooltip = `${plainLabel(target.name)} ${coverage(target.counts)}${source}`;
  row.contextValue = "target";
  row.subject = { uri: task.uri, target: target.name };
  return row;
}

/** The server lists only the first of very many. */
function group(name: string, icon: string, count: number, children: Row[]): Row[] {
  const description = children.length < count ? `the first ${children.length} of ${count}` : String(count);
  return children.length > 0 ? [new Row(name, description).with(icon, children)] : [];
}

function clauseRow(clause: Clause): Row {
  const counts = `${clause.positives} pos, ${clause.negatives} neg`;
  // The counts come first, because few clauses fit the view's width.
  return new Row(counts, clause.text, clause.location).with("symbol-function");
}

function exampleRow(example: Example, context: vscode.ExtensionContext): Row {
  const description = `${example.positive ? "positive" : "negative"}, ${STATUS_WORDS[example.status]}`;
  const iconPath = vscode.Uri.joinPath(context.extensionUri, "media", `${verdict(example)}.svg`);
  return Object.assign(new Row(example.text, description, example.location), { iconPath });
}
