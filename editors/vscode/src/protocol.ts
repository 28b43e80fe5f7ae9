/** The server's own messages, as docs/protocol.md describes them. */

import { type Location, NotificationType, type Position, type Range, RequestType } from "vscode-languageclient";

export type Status = "covered" | "uncovered" | "undecided" | "error";

export interface Labelled {
  positive: boolean;
  status: Status;
}

export interface Example extends Labelled {
  text: string;
  location: Location | null;
}

export interface Mark extends Labelled {
  range: Range;
}

export interface Clause {
  text: string;
  location: Location | null;
  positives: number;
  negatives: number;
}

export interface Counts {
  tp: number;
  fn: number;
  tn: number;
  fp: number;
}

export interface Target {
  name: string;
  location: Location | null;
  counts: Counts;
  closedWorld: { size: number; sampled: boolean } | null;
  clauseCount: number;
  clauses: Clause[];
  misclassified: Example[];
  marks: Mark[];
}

export interface Task {
  name: string;
  uri: string;
  layout: string;
  targets: Target[];
}

/** What a command is about. */
export interface Subject {
  uri: string;
  target?: string;
  position?: Position;
}

export interface Search extends Subject {
  algorithm?: string;
  start?: string;
}

export interface Induction extends Search {
  goal?: "clause" | "definition";
}

export const INDUCE = "hornsmith.induce";
export const INSERT = "hornsmith.insert";
export const TASKS = new RequestType<{ uri?: string }, { tasks: Task[] }, void>("hornsmith/tasks");
export const TASKS_CHANGED = new NotificationType<unknown>("hornsmith/tasksChanged");
export const REPORT = new RequestType<Search & { nonce: string }, { html: string } | null, void>("hornsmith/report");
