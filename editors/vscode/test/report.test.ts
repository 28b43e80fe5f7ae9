/** The page that `hornsmith report` writes, in Chromium. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { example, inFolder, launchChromium, PATIENCE_MS, required } from "./support";

/** Steps through the whole report with the keyboard, and returns the text of each step. */
async function stepsOf(task: string, algorithm: string): Promise<string[]> {
  const steps: string[] = [];
  await inFolder({ "task.pl": task }, async (folder) => {
    const command = ["report", "task.pl", "-o", "report.html", "--algorithm", algorithm];
    execFileSync(required("HORNSMITH"), command, { cwd: folder, stdio: "pipe" });
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      const faults = watchForFaults(page);
      await page.goto(pathToFileURL(path.join(folder, "report.html")).href);
      const count = Number(await page.getByRole("slider").getAttribute("max")) + 1;
      for (let step = 1; step <= count; step++) {
        await page.locator(".position", { hasText: `${step} / ` }).waitFor();
        steps.push(await page.locator("main").innerText());
        await page.keyboard.press("ArrowRight");
      }
      assert.deepEqual(faults, []);
    } finally {
      await browser.close();
    }
  });
  return steps;
}

function watchForFaults(page: Page): string[] {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(`fetched ${request.url()}`));
  return faults;
}

test("FOIL's report shows the gains, then the theory", async () => {
  const steps = await stepsOf(example("family.pl"), "foil");
  assert.match(steps.join(), /Foil_Gain/);
  assert.match(steps.at(-1) ?? "", /grandparent\(.*parent\(/s);
});

test("Progol's report shows the bottom clause", async () => {
  assert.match((await stepsOf(example("family.pl"), "progol")).join(), /bottom clause/i);
});

test("the default learner's report draws every step", async () => {
  assert.match((await stepsOf(example("family.pl"), "auto")).at(-1) ?? "", /grandparent\(/);
});

test("an atom that reads as markup stays text", async () => {
  const atom = "'</script><img src=x>'";
  const steps = await stepsOf(example("family.pl").replaceAll(/\bann\b/g, atom), "progol");
  assert.ok(steps.join().includes(atom));
});
