/** The questions that commands ask. */

import * as vscode from "vscode";
import { contributes } from "../package.json";
import type { Subject } from "./protocol";
import type { Server } from "./server";
import { plainLabel, shortCoverage } from "./text";

const ABOUT: Partial<Record<string, string>> = {
  auto: "Combines the learners, and tells clean data from noisy",
  foil: "Top-down: adds the literal with the best Foil_Gain",
  progol: "Searches between an example and its bottom clause",
  golem: "Bottom-up: generalises pairs of examples",
  cigol: "Inverse resolution: can invent predicates",
  cn2: "Beam search for significant rules",
  aq: "Covers one seed example at a time",
  id3: "A decision tree, written as clauses",
  c45: "A pruned decision tree with thresholds, written as clauses",
};

export async function pickLearner(title: string, first: string): Promise<string | undefined> {
  const choices = contributes.configuration.flatMap(({ properties }) => properties["hornsmith.algorithm"]?.enum ?? []);
  const names = new Set([first, ...choices.filter((name) => name !== null)]);
  const items = [...names].map((label) => ({ label, description: ABOUT[label] }));
  return (await vscode.window.showQuickPick(items, { title, placeHolder: "Learner" }))?.label;
}

/** Asks only if the subject's tasks have several targets. With none, the server says what to do. */
export async function pickTarget(server: Server, subject: Subject): Promise<Subject | undefined> {
  if (subject.target) return subject;
  const items = ((await server.tasks(subject.uri)) ?? []).flatMap((task) =>
    task.targets.map(({ name, counts }) => ({
      // The subject's own file may be a background that several tasks share.
      subject: { uri: task.uri, target: name },
      label: plainLabel(name),
      description: `${plainLabel(task.name)}: ${shortCoverage(counts)}`,
    })),
  );
  if (items.length <= 1) return items[0]?.subject ?? subject;
  return (await vscode.window.showQuickPick(items, { placeHolder: "Target", matchOnDescription: true }))?.subject;
}
