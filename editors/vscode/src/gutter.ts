/** Marks each example's line with how the theory does on it. */

import * as vscode from "vscode";
import type { Target } from "./protocol";
import { type Verdict, verdict } from "./text";

/** A line of several examples shows the last of these that applies. Each has its own shape, not only a colour. */
const VERDICTS: Verdict[] = ["right", "undecided", "missed", "wrong"];

export class Gutter implements vscode.Disposable {
  private readonly types: vscode.TextEditorDecorationType[];

  constructor(context: vscode.ExtensionContext) {
    this.types = VERDICTS.map((name) =>
      vscode.window.createTextEditorDecorationType({
        gutterIconPath: context.asAbsolutePath(`media/${name}.svg`),
        gutterIconSize: "contain",
      }),
    );
  }

  show(editor: vscode.TextEditor, targets: Target[]): void {
    const isOn = vscode.workspace.getConfiguration("hornsmith").get<boolean>("coverageMarks");
    const worst = new Map<number, number>();
    for (const mark of isOn ? targets.flatMap((target) => target.marks) : []) {
      const { line } = mark.range.start;
      worst.set(line, Math.max(worst.get(line) ?? 0, VERDICTS.indexOf(verdict(mark))));
    }
    this.types.forEach((type, rank) => {
      const lines = [...worst].filter(([, found]) => found === rank);
      editor.setDecorations(
        type,
        lines.map(([line]) => new vscode.Range(line, 0, line, 0)),
      );
    });
  }

  dispose(): void {
    for (const type of this.types) type.dispose();
  }
}
