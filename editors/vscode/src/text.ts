/** Wording that the features share, and what keeps a user's atoms from being read as markup. */

import type { Counts, Labelled } from "./protocol";

export type Verdict = "right" | "missed" | "wrong" | "undecided";

export function verdict({ positive, status }: Labelled): Verdict {
  if (status === "undecided" || status === "error") return "undecided";
  if (positive === (status === "covered")) return "right";
  return positive ? "missed" : "wrong";
}

export function shortCoverage({ tp, fn, tn, fp }: Counts): string {
  return `${tp}/${tp + fn} pos, ${fp}/${fp + tn} neg`;
}

export function coverage({ tp, fn, tn, fp }: Counts): string {
  return `covers ${tp} of ${tp + fn} positives and ${fp} of ${fp + tn} negatives`;
}

/** A notification makes `[text](address)` a link, which can run a command. */
export function plainMessage(text: string): string {
  return text.replaceAll("](", "] (");
}

/** A label makes `$(name)` an icon. */
export function plainLabel(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}
