import * as vscode from "vscode";
import { pickLearner } from "./pick";
import { INDUCE, type Induction, type Subject } from "./protocol";

const GOALS = [
  { goal: "definition", label: "A definition", description: "as many clauses as the examples need" },
  { goal: "clause", label: "One more clause", description: "for positives that are not covered yet" },
] as const;

/** The server searches, edits the file and says what came of it. */
export async function induce(induction: Induction): Promise<void> {
  await vscode.commands.executeCommand(INDUCE, induction);
}

export async function induceWithLearner(subject: Subject): Promise<void> {
  const algorithm = await pickLearner("Induce", "auto");
  const picked = algorithm && (await vscode.window.showQuickPick(GOALS, { title: `Induce with ${algorithm}` }));
  if (picked) await induce({ ...subject, algorithm, goal: picked.goal });
}
