/** Builds the `.vsix` with the server inside: `npm run package -- [--server FILE] [--target PLATFORM] [--out FILE]`. */

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { cp, mkdir, rm } from "node:fs/promises";
import { parseArgs } from "node:util";

const ROOT = "../..";

const { values } = parseArgs({
  options: {
    server: { type: "string" },
    target: { type: "string", default: `${process.platform}-${process.arch}` },
    out: { type: "string" },
  },
});

/** Cargo says where the program is, since the target folder can be anywhere. */
function buildServer(): string {
  const output = execFileSync("cargo", ["build", "--release", "--locked", "--message-format=json-render-diagnostics"], {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const messages = output.trim().split("\n");
  const program = messages.map((line) => (JSON.parse(line) as { executable?: string }).executable).findLast(Boolean);
  if (!program) throw new Error("cargo built no program");
  return program;
}

async function main(): Promise<void> {
  await rm("dist", { recursive: true, force: true });
  await mkdir("dist");
  await cp(values.server ?? buildServer(), values.target.startsWith("win32") ? "dist/hornsmith.exe" : "dist/hornsmith");
  await cp(`${ROOT}/examples/family.pl`, "dist/family.pl");
  await cp(`${ROOT}/LICENSE`, "dist/LICENSE");
  await build({
    entryPoints: ["src/extension.ts"],
    outdir: "dist",
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  await createVSIX({
    target: values.target,
    packagePath: values.out ?? `hornsmith-${values.target}.vsix`,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
}

void main();
