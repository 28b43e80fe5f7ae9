/** The page that `hornsmith report` writes, in a real browser. */

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { example, inFolder, launchChromium, PATIENCE_MS, required } from "./support";

const LEARNERS = ["auto", "foil", "progol", "golem", "cigol", "cn2", "aq", "id3", "c45"];

/** A task that every learner takes. A parcel flies if it is light, or urgent and not heavy. */
const TABLE = ["light", "medium", "heavy"]
  .flatMap((weight) =>
    ["urgent", "normal"].flatMap((speed) => ["red", "blue"].map((tape) => ({ weight, speed, tape }))),
  )
  .map(({ weight, speed, tape }, n) => {
    const label = weight === "light" || (speed === "urgent" && weight !== "heavy") ? "pos" : "neg";
    return `weight(p${n}, ${weight}). speed(p${n}, ${speed}). tape(p${n}, ${tape}). ${label}(flies(p${n})).`;
  })
  .join("\n");

const browser = launchChromium();
after(async () => (await browser).close());

/** Fails if the page raises an error, breaks its own policy or asks for anything but itself. */
async function inReport(task: string, algorithm: string, use: (page: Page) => Promise<void>): Promise<void> {
  await inFolder({ "task.pl": task }, async (cwd) => {
    execFileSync(required("HORNSMITH"), ["report", "task.pl", "--algorithm", algorithm, "-o", "out.html"], { cwd });
    const address = pathToFileURL(path.join(cwd, "out.html")).href;
    const page = await (await browser).newPage({ colorScheme: "light" });
    const faults: string[] = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.url() !== address && faults.push(request.url()));
    await page.goto(address);
    await use(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

/** The text of each step, from the first to the last. */
function readAllSteps(page: Page): Promise<string[]> {
  return page.locator("nav button").evaluateAll((steps: HTMLElement[]) =>
    steps.map((step) => {
      step.click();
      return document.querySelector("main")?.textContent ?? "";
    }),
  );
}

test("buttons and keys step through the search", () =>
  inReport(example("family.pl"), "foil", async (page) => {
    const title = page.locator("h2");
    assert.equal(await title.textContent(), "FOIL starts");
    await page.getByLabel("Next step").click();
    assert.equal(await title.textContent(), "Start clause 1");

    await page.keyboard.press("ArrowRight");
    await page.locator("button.bar").first().click();
    await page.keyboard.press("ArrowDown");
    const second = page.locator("button.bar").nth(1);
    assert.equal(await second.getAttribute("aria-pressed"), "true");
    assert.equal(await page.locator(".formula strong").textContent(), await second.locator(".value").textContent());
    const covered = await page.locator(".cells .positive.covered").count();
    assert.equal(await second.locator(".tally .positive").textContent(), `+${covered}`);

    await page.keyboard.press("End");
    assert.deepEqual(await page.locator(".confusion strong").allTextContents(), ["6", "0", "0", "8"]);
    await page.keyboard.press("ArrowLeft");
    assert.match(await title.innerText(), /^Accept clause/);
    await page.keyboard.press("Home");
    await page.keyboard.press("Space");
    await page.locator("h2", { hasText: "Add" }).waitFor();
  }));

test("Progol's selected node is lit in the bottom clause", () =>
  inReport(example("family.pl"), "progol", async (page) => {
    await page.locator("nav .step-search").first().click();
    assert.equal(await page.locator(".bottom .lit").count(), 2);
    await page.keyboard.press("ArrowUp");
    assert.equal(await page.locator(".bottom .lit").count(), 1);
  }));

test("the theme follows the system until the user picks one", () =>
  inReport(example("family.pl"), "foil", async (page) => {
    const background = (): Promise<string> => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await page.getByLabel("Light or dark").click();
    assert.equal(await background(), light);
  }));

test("markup in a task shows as text", async () => {
  const [predicate, atom] = ["'<script>'", "'</script><img src=x>'"];
  const task = `${predicate}(${atom}). ${predicate}(a). pos(t(${atom})). pos(t(a)). neg(t(b)).`;
  for (const learner of ["foil", "progol"]) {
    await inReport(task, learner, async (page) => {
      const text = (await readAllSteps(page)).join();
      assert.ok(text.includes(predicate) && text.includes(atom), text);
      assert.deepEqual([await page.locator("script").count(), await page.locator("img").count()], [2, 0]);
    });
  }
});

for (const learner of LEARNERS) {
  test(`every step of ${learner} is drawn`, () =>
    inReport(TABLE, learner, async (page) => {
      const steps = await readAllSteps(page);
      assert.ok(steps.length > 2);
      for (const text of steps) assert.doesNotMatch(text, /^$|undefined|NaN|\[object/);
      assert.match(steps.at(-1) ?? "", /Confusion matrix/);
    }));
}

test("a report never takes the place of a task's file", () =>
  inFolder({ "task.pl": example("family.pl") }, (cwd) => {
    symlinkSync("task.pl", path.join(cwd, "link.html"));
    for (const output of ["task.pl", "link.html", "missing/out.html", "."]) {
      assert.equal(spawnSync(required("HORNSMITH"), ["report", "task.pl", "-o", output], { cwd }).status, 2);
    }
    assert.equal(readFileSync(path.join(cwd, "task.pl"), "utf8"), example("family.pl"));
    assert.deepEqual(readdirSync(cwd).sort(), ["link.html", "task.pl"]);
    return Promise.resolve();
  }));
