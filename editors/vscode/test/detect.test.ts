import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import cases from "../../detection.json";
import { isProlog } from "../src/detect";
import { inFolder } from "./support";

for (const { name, file = "file.pl", text, beside, prolog } of cases) {
  test(`${name} is ${prolog ? "" : "not "}Prolog`, () =>
    inFolder({ ...(beside as Record<string, string> | undefined), [file]: text }, async (folder) => {
      assert.equal((await isProlog(path.join(folder, file), text)) ?? false, prolog);
    }));
}
