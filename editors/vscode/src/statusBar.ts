/** One line on the coverage of the active editor's task. */

import * as vscode from "vscode";
import type { Counts, Target } from "./protocol";
import { coverage, plainLabel, shortCoverage } from "./text";

export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("coverage", vscode.StatusBarAlignment.Left);

  constructor() {
    this.item.name = "Hornsmith Coverage";
  }

  show(targets: Target[]): void {
    const [first] = targets;
    if (!first) return this.item.hide();
    const sum = (key: keyof Counts): number => targets.reduce((total, target) => total + target.counts[key], 0);
    const counts = { tp: sum("tp"), fn: sum("fn"), tn: sum("tn"), fp: sum("fp") };
    const name = targets.length === 1 ? plainLabel(first.name) : `${targets.length} targets`;
    this.set(
      `$(${counts.fn + counts.fp === 0 ? "pass" : "circle-large"}) ${name}: ${shortCoverage(counts)}`,
      targets.map((target) => `${plainLabel(target.name)} ${coverage(target.counts)}`).join("\n"),
      "hornsmith.tasks.focus",
    );
  }

  showStopped(): void {
    this.set("$(error) Hornsmith is off", "Restart the server", "hornsmith.restart");
  }

  dispose(): void {
    this.item.dispose();
  }

  private set(text: string, tooltip: string, command: string): void {
    Object.assign(this.item, { text, tooltip, command });
    this.item.show();
  }
}
