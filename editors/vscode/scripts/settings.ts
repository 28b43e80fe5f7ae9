/** Writes the server's table of settings into the manifest: `npm run settings -- SERVER [--check]`. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { isDeepStrictEqual, parseArgs } from "node:util";
import manifest from "../package.json";

interface Setting {
  key: string;
  type: "count" | "number" | "switch" | "choice" | "predicate" | "file" | "column" | "fact";
  choices?: string[];
  default: string;
  meaning: string;
}

/** `undefined` for a setting that belongs to one task. */
function schema(setting: Setting): object | undefined {
  const oneOf = (choices: string[]): object => ({
    type: ["string", "null"],
    enum: [null, ...choices],
    enumItemLabels: ["unset", ...choices],
  });
  switch (setting.type) {
    case "count":
      return { type: ["integer", "null"], minimum: 0 };
    case "number":
      return { type: ["number", "null"], minimum: 0 };
    case "switch":
      return oneOf(["on", "off"]);
    case "choice":
      return oneOf(setting.choices ?? []);
    case "predicate":
    case "file":
    case "column":
    case "fact":
      return undefined;
  }
}

const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
const table = JSON.parse(execFileSync(positionals[0] ?? "hornsmith", ["settings"], { encoding: "utf8" })) as Setting[];
const properties = Object.fromEntries(
  table.flatMap((setting, order) => {
    const kind = schema(setting);
    const markdownDescription = `${setting.meaning} If unset: ${setting.default}.`;
    return kind ? [[`hornsmith.${setting.key}`, { ...kind, default: null, order, markdownDescription }]] : [];
  }),
);

const section = manifest.contributes.configuration.find(({ id }) => id === "learning");
if (!section) throw new Error("package.json has no `learning` section");
if (!values.check) {
  Object.assign(section, { properties });
  writeFileSync("package.json", JSON.stringify(manifest, undefined, 2) + "\n");
} else if (!isDeepStrictEqual(section.properties, properties)) {
  console.error("package.json is behind the table of settings: run `npm run settings -- SERVER` in editors/vscode");
  process.exitCode = 1;
}
