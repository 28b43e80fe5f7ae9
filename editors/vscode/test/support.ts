/** What the tests share: scratch folders, the browser, and waiting. */

import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { type Browser, chromium } from "playwright-core";

/** Long, because a busy machine is no fault of the product. */
export const PATIENCE_MS = Number(process.env.HORNSMITH_PATIENCE_MS ?? 90_000);

export function example(name: string): string {
  return readFileSync(path.join(__dirname, "../../../examples", name), "utf8");
}

export function required(variable: string): string {
  const value = process.env[variable];
  if (!value) throw new Error(`set ${variable}, or run the tests through .ci/run`);
  return path.resolve(value);
}

export function onPath(program: string): string {
  const candidates = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, program));
  const found = candidates.find((candidate) => existsSync(candidate));
  if (!found) throw new Error(`${program} is not on PATH`);
  return found;
}

/** Runs `use` on a new folder that holds `files`. Those that start with `#!` can be run. */
export async function inFolder(files: Record<string, string>, use: (folder: string) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "hornsmith-"));
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      writeFileSync(path.join(folder, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
    }
    await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** A browser that can reach nothing but this machine. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: onPath("chromium"),
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/** Repeats `attempt` until it passes: a key pressed before the editor is ready is lost. */
export async function eventually<T>(attempt: () => Promise<T> | T): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(200);
    }
  }
}
