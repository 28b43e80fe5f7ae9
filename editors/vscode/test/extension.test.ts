/** The packaged extension in real VS Code. */

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test, type TestContext } from "node:test";
import { eventually, example, inFolder, required } from "./support";
import { BRIEFLY, inWorkbench, type Setup, type Workbench } from "./workbench";

const FAMILY = example("family.pl");
const LAST_LINE = FAMILY.split("\n").length;
const FIRST_EXAMPLE = FAMILY.split("\n").findIndex((line) => line.startsWith("pos(")) + 1;
const STATUS = ".statusbar-item";
const ROW = ".customview-tree .monaco-list-row";
const NOTICE = ".notification-list-item-message";

type Steps = (workbench: Workbench) => Promise<void>;

/** Gives the steps a second chance, since VS Code itself sometimes fails to load on a busy machine. */
function attempted(setup: Setup, steps: Steps): (context: TestContext) => Promise<void> {
  return (context) =>
    inWorkbench(setup, steps).catch((error: unknown) => {
      context.diagnostic(`trying again after ${String(error)}`);
      return inWorkbench(setup, steps);
    });
}

function scenario(name: string, setup: Setup, steps: Steps): void {
  test(name, attempted(setup, steps));
}

async function gutterIcons(code: Workbench): Promise<string> {
  const marks = code.page.locator(".glyph-margin-widgets .cgmr");
  return (await marks.evaluateAll((all) => all.map((mark) => getComputedStyle(mark).backgroundImage))).join();
}

scenario(
  "diagnostics, hover, induce, the side view and mending a label",
  { files: { "family.pl": FAMILY + "grandparent(X, Y) :- parent(X, Y).\n" } },
  async (code) => {
    await code.open("family.pl");
    await code.goTo(LAST_LINE, 24);
    await code.see(STATUS, "grandparent/2: 0/6 pos, 1/8 neg");
    await code.see(".squiggly-warning");
    await eventually(async () => assert.match(await gutterIcons(code), /wrong\.svg/));
    await eventually(async () => {
      await code.press("Control+K", "Control+I");
      await code.find(".monaco-hover", "Foil_Gain").waitFor(BRIEFLY);
    });

    await code.run("Focus on Tasks View");
    await code.find(ROW, "grandparent(ann, cleo)").click();
    await code.see(STATUS, `Ln ${FAMILY.split("\n").indexOf("neg(grandparent(ann, cleo)).") + 1},`);

    await code.goTo(LAST_LINE, 1);
    await code.press("Control+Shift+K");
    await code.see(STATUS, "0/6 pos, 0/8 neg");
    await code.press("Control+Alt+H", "f");
    await code.see(STATUS, "6/6 pos, 0/8 neg");
    await code.see(".codelens-decoration", "6");
    await code.seeNo(ROW, "Misclassified");
    await code.press("Control+Z");
    await code.see(STATUS, "0/6 pos, 0/8 neg");

    await code.goTo(FIRST_EXAMPLE, 8);
    await code.act("(Progol)");
    await code.see(STATUS, "6/6 pos, 0/8 neg");

    await code.goTo(FIRST_EXAMPLE, 1);
    await code.page.keyboard.insertText("neg(grandparent(bob, eve)).\n");
    await code.see(STATUS, "6/6 pos, 1/9 neg");
    await code.goTo(FIRST_EXAMPLE, 8);
    await code.act("Relabel");
    await code.see(STATUS, "7/7 pos, 0/8 neg");
  },
);

scenario(
  "each file gets its own language, and a Popper task its own theory file",
  {
    files: {
      "script.pl": "use strict;\n",
      "solver.f": "      PROGRAM SOLVER\n",
      "aleph/odd.b": ":- modeh(1, odd(+n)).\nn(1).\n",
      "aleph/odd.f": "odd('$(bug) [x](command:y) <b>').\n",
      ...Object.fromEntries(["bk", "exs", "bias"].map((name) => [`trains/${name}.pl`, example(`trains/${name}.pl`)])),
    },
  },
  async (code) => {
    await code.open("aleph/odd.f");
    await code.see(STATUS, "odd/1: 0/1 pos");
    await code.run("Focus on Tasks View");
    await code.see(ROW, /\(bug\) \[x\]\(command:y\) <b>/);
    await code.open("script.pl");
    await code.see(STATUS, "Perl");
    await code.open("solver.f");
    await code.see(STATUS, "Plain Text");

    await code.open("trains/exs.pl");
    await code.see(STATUS, /: 0\/\d+ pos/);
    await code.run("Induce with Learner");
    await code.pick("progol");
    await code.pick("A definition");
    await code.see(".tab.active", "hypothesis.pl");
    await code.see(STATUS, /: (\d+)\/\1 pos, 0\//);
  },
);

scenario(
  "the viewer steps, continues, inserts and leads to the source",
  { files: { "family.pl": FAMILY } },
  async (code) => {
    await code.open("family.pl");
    await code.see(STATUS, "0/6 pos");
    await code.run("Show the Search");
    await code.pick("foil");
    const page = code.webview();
    const rivals = page.locator("main button.bar:not(.chosen)");
    await eventually(async () => {
      if ((await rivals.count()) === 0) await page.getByLabel("Next step").click(BRIEFLY);
      await rivals.first().click(BRIEFLY);
    });
    await page.getByText("Take this literal").click();
    await page.getByText("continued from your choice").waitFor();
    await page.getByLabel("Result (End)").click();
    await page.getByText("Insert into the task").click();
    await code.see(".view-line", ":-");
    await page.locator("main .grid .cells .cell").first().click();
    await code.see(STATUS, `Ln ${FIRST_EXAMPLE},`);
    await code.see(STATUS, /[1-6]\/6 pos/);
  },
);

scenario(
  "a clause lands once, beside a comment that is being typed",
  { files: { "family.pl": FAMILY } },
  async (code) => {
    const comment = "% typed at a steady pace, for as long as it takes two searches to end and their clauses to land";
    await code.open("family.pl");
    await code.see(STATUS, "0/6 pos");
    await code.press("Control+End", "%", "Control+Alt+H", "d", "Control+Alt+H", "d");
    await code.page.keyboard.type(comment.slice(1), { delay: 70 });
    await code.see(STATUS, "6/6 pos");
    await eventually(async () => {
      await code.press("Control+S");
      const added = readFileSync(path.join(code.folder, "family.pl"), "utf8").slice(FAMILY.length).split("\n");
      assert.ok(added.includes(comment), added.join("\n"));
      assert.equal(added.filter((line) => line.startsWith("grandparent(")).length, 1);
    });
  },
);

scenario(
  "a file that was revealed is followed on disk once its tab is closed",
  { files: { "bk.pl": "q(a).\n", "exs.pl": "pos(p(a)).\nneg(p(b)).\n", "hypothesis.pl": "p(X) :- q(X).\n" } },
  async (code) => {
    await code.open("exs.pl");
    await code.run("Focus on Tasks View");
    await code.find(ROW, "1 pos, 0 neg").click();
    await code.see(".tab.active", "hypothesis.pl");
    await code.run("View: Close Editor");
    await code.see(".tab.active", "exs.pl");
    rmSync(path.join(code.folder, "hypothesis.pl"));
    await code.see(STATUS, "0/1 pos");
  },
);

scenario(
  "from a shared background, the search runs on the task that is picked",
  {
    files: {
      "facts.pl": "q(a). r(b).\n",
      "one.pl": ":- [facts].\npos(p(a)).\nneg(p(b)).\n",
      "two.pl": ":- [facts].\npos(p(b)).\nneg(p(a)).\n",
    },
  },
  async (code) => {
    await code.open("facts.pl");
    await code.see(STATUS, "0/");
    await code.run("Show the Search");
    await code.pick("two.pl");
    await code.pick("foil");
    await code.webview().getByLabel("Result (End)").click();
    await code.webview().getByText("Insert into the task").click();
    await code.see(".tab.active", "two.hypothesis.pl");
    await code.see(".view-line", /:-\sr\(/);
  },
);

scenario("the walkthrough's example works unsaved", { files: { "notes.txt": "" } }, async (code) => {
  await code.run("Open Walkthrough");
  await code.pick("Learn your first clause");
  await code.find(".getting-started-step .monaco-button", "Open the Example").click();
  await code.see(STATUS, "0/6 pos");
  await code.find(".getting-started-step", "Induce a clause").click();
  await code.find(".getting-started-step .monaco-button", "Induce Clause (FOIL)").click();
  await code.see(".view-line", ":-");
});

test("the workspace's choice of server", (context) =>
  inFolder({ server: `#!/bin/sh\necho $$ >"$0.pid"\nexec '${required("HORNSMITH")}' "$@"\n` }, async (folder) => {
    const server = path.join(folder, "server");
    const settings = JSON.stringify({ "hornsmith.server.path": server, "hornsmith.max-body": 1 });
    const files = { "family.pl": FAMILY, ".vscode/settings.json": settings };
    const pid = (): number => Number(readFileSync(`${server}.pid`, "utf8"));

    await context.test(
      "is ignored while the workspace is untrusted",
      attempted({ files, isUntrusted: true }, async (code) => {
        await code.open("family.pl");
        await code.see(STATUS, "Restricted Mode");
        await code.see(STATUS, "0/6 pos");
        assert.ok(!existsSync(`${server}.pid`));
      }),
    );

    await context.test(
      "is run once trusted, and again with its settings if it dies",
      attempted({ files }, async (code) => {
        await code.open("family.pl");
        await code.see(STATUS, "0/6 pos");
        const first = pid();
        process.kill(first, "SIGKILL");
        await code.see(NOTICE, "stopped unexpectedly");
        await eventually(() => assert.notEqual(pid(), first));
        await code.see(STATUS, "0/6 pos");
        await code.run("Induce Clause (Progol)");
        await code.see(NOTICE, "No clause was added");
      }),
    );
  }));

scenario(
  "a server that is missing is named, and mending the setting starts one",
  { files: { "family.pl": FAMILY, ".vscode/settings.json": '{ "hornsmith.server.path": "no-such-hornsmith" }' } },
  async (code) => {
    await code.open("family.pl");
    await code.see(NOTICE, "could not start no-such-hornsmith");
    await code.see(STATUS, "Hornsmith is off");
    writeFileSync(path.join(code.folder, ".vscode/settings.json"), "{}");
    await code.see(STATUS, "0/6 pos");
  },
);

const ROWS = "size,class\n1,small\n9,small\n";
const RULES = "% hornsmith: confidence 0.9\nclass(R, big) :- size(R, S), S > 5, !.\nclass(_, small).\n";

scenario(
  "a task's table is marked, and another is left alone",
  { files: { "sizes.csv": ROWS, "sizes.hypothesis.pl": RULES, "other.csv": ROWS } },
  async (code) => {
    const marks = code.page.locator(".squiggly-warning");
    await code.open("sizes.csv");
    await code.see(".squiggly-warning");
    await code.goTo(4, 1);
    await code.page.keyboard.type("7,small", { delay: 70 });
    await eventually(async () => assert.equal(await marks.count(), 2));
    await eventually(async () => {
      await code.run("Show or Focus Hover");
      await code.find(".monaco-hover", /Clause.1.gives/).waitFor(BRIEFLY);
    });
    await code.open("other.csv");
    await code.seeNo(".squiggly-warning");
  },
);

scenario(
  "facts are checked for patterns on request",
  { files: { "people.pl": example("people.pl") } },
  async (code) => {
    await code.open("people.pl");
    await code.goTo(8, 3);
    await code.act("Check these facts for patterns");
    await code.run("Focus on Problems View");
    await code.see(".markers-panel", "`married(lee, kim)` seems to be missing");
    await code.goTo(9, 3);
    await eventually(async () => {
      await code.press("Control+K", "Control+I");
      await code.find(".monaco-hover", "Patterns in the facts").waitFor(BRIEFLY);
    });
    await code.act("Add `married(lee, kim)`");
    await code.seeNo(".markers-panel", "seems to be missing");
    await code.goTo(4, 1);
    await code.page.keyboard.type("married(xena, quin). ", { delay: 30 });
    await code.see(".markers-panel", "`married(quin, xena)` seems to be missing");
  },
);
