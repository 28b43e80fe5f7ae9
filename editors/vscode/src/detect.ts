/** Tells Prolog from the Perl and Fortran that share its extensions. `../../detection.json` holds the cases. */

import { existsSync } from "node:fs";
import { open, readdir } from "node:fs/promises";
import path from "node:path";

export const OPENING_LENGTH = 8192;
const MAX_NEIGHBOURS = 20;

/** The first line that matches one of these decides, and of these the first that it matches. */
const SIGNS: [sign: RegExp, isProlog: boolean][] = [
  [/^#!.*(swipl|prolog|yap)/, true],
  [/^(#!|=[a-z]|[$@]|%\w+\s*=\s*\(|(use|my|our|package|require|sub)\s+[\w$@%("']|\w+\(\$)/, false],
  [/^(%|\/\*|:-|\?-|[^#]*(:-|-->))/, true],
  [/^[^#%]*[;{]$/, false],
  [/^[^#]*[\p{L}\d)\]]\.(\s|$)/u, true],
];

/** `undefined` if it is too early to say. `opening` is the start of the file's text. */
export async function isProlog(file: string, opening: string): Promise<boolean | undefined> {
  const { dir, name, ext } = path.parse(file);
  if ([".b", ".f", ".n"].includes(ext)) {
    return [".b", ".f"].every((part) => part === ext || existsSync(path.join(dir, name + part)));
  }
  return ext === ".pl" && (readsAsProlog(opening) ?? (await hasPrologNeighbours(dir)));
}

function readsAsProlog(opening: string): boolean | undefined {
  for (const line of opening.split("\n")) {
    const found = SIGNS.find(([sign]) => sign.test(line.trim()));
    if (found) return found[1];
  }
  return undefined;
}

/** Never `false`: what is typed later may still be Prolog. */
async function hasPrologNeighbours(folder: string): Promise<true | undefined> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const files = entries.filter((entry) => entry.isFile() && entry.name.endsWith(".pl")).slice(0, MAX_NEIGHBOURS);
  const openings = await Promise.all(files.map((file) => readOpening(path.join(folder, file.name)).catch(() => "")));
  const verdicts = openings.map(readsAsProlog);
  return (verdicts.includes(true) && !verdicts.includes(false)) || undefined;
}

async function readOpening(file: string): Promise<string> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(OPENING_LENGTH)).finally(() => handle.close());
  return buffer.toString("utf8", 0, bytesRead);
}
