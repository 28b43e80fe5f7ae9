// The shapes of ../data.rs, where they are explained.

interface SearchReport {
  target: string;
  task: string;
  algorithm: string;
  start: string | null;
  totals: Counts;
  isClosedWorld: boolean;
  isSampled: boolean;
  isPositiveOnly: boolean;
  examples: Example[];
  frames: Frame[];
}

type Counts = { positive: number; negative: number };
type Cover = string;
type Link = { uri: string; range: unknown };
type Origin = { label: string; link: Link | null };
type Example = { text: string; positive: boolean; origin: Origin | null };
type ClauseText = { head: string; body: string[] };
type Member = { clause: ClauseText; covers: Counts | null; cover: Cover; origin: Origin | null };
type Bindings = { variables: string[]; rows: { positive: boolean; values: string[] }[] };

interface Gain {
  bindings_before: Counts;
  bindings_after: Counts;
  extended: number;
  examples_before: Counts;
  examples_after: Counts;
  is_cut_short: boolean;
}

interface Candidate {
  literal: string;
  isChosen: boolean;
  value: number;
  gain: Gain;
  cover: Cover;
  newVariables: string[];
  extensions: [count: number, first: string[]][];
}

interface Bottom {
  seed: Example;
  cell: number | null;
  clause: ClauseText;
  leftOut: number;
}

interface Forked {
  parent: number | null;
  hiddenChildren: number;
}

interface SearchNode extends Forked {
  turn: number;
  clause: ClauseText;
  lit: number[];
  covers: Counts;
  isBound: boolean;
  score: number;
  pruned: string | null;
  cover: Cover;
}

interface Branch extends Forked {
  test: string;
  counts: [string, number][];
  class: string;
  gains: [string, number][];
  isLeaf: boolean;
}

interface Views {
  start: { algorithm: string; theory: Member[] };
  newClause: { uncovered: number };
  choice: {
    clause: ClauseText;
    cover: Cover;
    reason: "gain" | "determinate" | "linking";
    added: string[];
    candidates: Candidate[];
    bindings: Bindings;
  };
  bottom: Bottom;
  search: {
    bottom: Bottom | null;
    nodes: SearchNode[];
    best: number;
    isWinner: boolean;
    searched: number;
    pruned: number;
  };
  tree: { nodes: Branch[]; size: number; leaves: number };
  rewrite: {
    operation: string;
    story: string;
    from: ClauseText[];
    to: ClauseText[];
    leftOut: number;
    cover: Cover | null;
  };
  accept: { member: Member; newlyCovered: number; bindings: Bindings };
  verdict: { theory: ClauseText[]; leftOut: number; cover: Cover | null };
  remark: { text: string };
  omitted: { steps: number };
  result: {
    theory: Member[];
    leftOut: number;
    newClauses: string[];
    confusion: Record<"tp" | "fn" | "tn" | "fp" | "unlabelled" | "unlabelled_covered", number> & { sampled: boolean };
    summary: string;
    measures: [string, number | null][];
    misclassified: Example[];
    remarks: string[];
    nearestMiss: ClauseText | null;
  };
}

type FrameOf<Kind extends keyof Views> = { kind: Kind; settled: Cover; left: number } & Views[Kind];
type Frame = { [Kind in keyof Views]: FrameOf<Kind> }[keyof Views];

// The rest belongs to the page alone.

type Content = Node | string | false | null | undefined | Content[];

/** What leads up to a frame. */
interface Setting {
  report: SearchReport;
  /** The learner of the frame's pass. */
  algorithm: string;
  /** The pass's number, if there are several. */
  pass?: number;
  theory: Member[];
}

/** A frame, drawn. */
interface Scene {
  title: Content;
  story: Content;
  /** The cards across the top, in the wide column and in the narrow one. */
  top?: Content;
  main: Content;
  side: Content;
  /** Moves the selection up or down. */
  move?: (by: number) => void;
}

type Message =
  | ({ type: "reveal" } & Link)
  | { type: "continue"; start: string }
  | { type: "insert"; start?: string; clauses: string[] };

declare const acquireVsCodeApi: (() => { postMessage(message: Message): void }) | undefined;
