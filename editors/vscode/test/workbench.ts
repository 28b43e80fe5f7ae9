/** Real VS Code, as code-server in Chromium, with the packaged extension installed. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import type { Browser, FrameLocator, Locator, Page } from "playwright-core";
import { eventually, inFolder, launchChromium, onPath, PATIENCE_MS, required } from "./support";

/** For a step that `eventually` repeats. */
export const BRIEFLY = { timeout: 5000 };

const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.editor.enablePreview": false,
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "security.workspace.trust.startupPrompt": "never",
  "files.autoSave": "off",
};

export interface Setup {
  files: Record<string, string>;
  isUntrusted?: boolean;
}

export class Workbench {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  /** The first visible match of `selector` that holds `text`. */
  find(selector: string, text?: string | RegExp): Locator {
    return this.page.locator(selector).filter({ hasText: text, visible: true }).first();
  }

  async see(selector: string, text?: string | RegExp): Promise<void> {
    await this.find(selector, text).waitFor();
  }

  async seeNo(selector: string, text?: string | RegExp): Promise<void> {
    await this.find(selector, text).waitFor({ state: "detached" });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async open(file: string): Promise<void> {
    await this.quickOpen(file, path.basename(file));
    await this.see(".tab.active", path.basename(file));
  }

  async run(command: string): Promise<void> {
    await this.quickOpen(`>${command}`, command);
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.quickOpen(`:${line}:${column}`, `line ${line}`);
    await this.see(".statusbar-item", `Ln ${line}, Col ${column}`);
  }

  async pick(label: string): Promise<void> {
    await this.find(".quick-input-list .monaco-list-row", label).click();
  }

  /** Takes the code action at the cursor whose title holds `title`. */
  async act(title: string): Promise<void> {
    const row = this.find(".action-widget .monaco-list-row", title);
    await eventually(async () => {
      await this.press("Escape", "Control+.");
      // The menu ignores the mouse until it has moved.
      await row.hover({ ...BRIEFLY, force: true });
      await row.click(BRIEFLY);
    });
  }

  /** The page in the panel that is open. */
  webview(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  private async quickOpen(query: string, row: string): Promise<void> {
    await eventually(async () => {
      await this.press("Escape", "F1");
      await this.find(".quick-input-box input").fill(query, BRIEFLY);
      await this.find(".quick-input-list .monaco-list-row", row).click(BRIEFLY);
    });
  }
}

/** On failure, leaves a screenshot in the folder that `HORNSMITH_SCREENSHOTS` names. */
export async function inWorkbench(setup: Setup, use: (workbench: Workbench) => Promise<void>): Promise<void> {
  const files = Object.fromEntries(Object.entries(setup.files).map(([name, text]) => [`work/${name}`, text]));
  files["user/User/settings.json"] = JSON.stringify(QUIET_SETTINGS);
  await inFolder(files, async (root) => {
    const server = startCodeServer(root, setup.isUntrusted ?? false);
    let browser: Browser | undefined;
    try {
      browser = await launchChromium();
      const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
      page.setDefaultTimeout(PATIENCE_MS);
      const folder = path.join(root, "work");
      await page.goto(`${await eventually(server.address)}?folder=${encodeURIComponent(folder)}`);
      await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
      await use(new Workbench(page, folder)).catch(async (error: unknown) => {
        const screenshots = process.env.HORNSMITH_SCREENSHOTS;
        if (screenshots) await page.screenshot({ path: path.join(screenshots, `${path.basename(root)}.png`) });
        throw error;
      });
    } finally {
      await browser?.close();
      await server.stop();
    }
  });
}

function startCodeServer(root: string, isUntrusted: boolean): { address: () => string; stop: () => Promise<void> } {
  const program = onPath("code-server");
  const env = {
    ...process.env,
    // Its wrapper runs the first `node` on PATH, and needs its own.
    PATH: [path.dirname(program), process.env.PATH].join(path.delimiter),
    XDG_CONFIG_HOME: path.join(root, "config"),
    XDG_DATA_HOME: path.join(root, "data"),
    EXTENSIONS_GALLERY: "{}",
    NODE_OPTIONS: "",
  };
  const folders = ["--user-data-dir", path.join(root, "user"), "--extensions-dir", path.join(root, "extensions")];
  execFileSync(program, [...folders, "--install-extension", required("HORNSMITH_VSIX")], { env, stdio: "pipe" });

  const disabled = ["telemetry", "update-check", "proxy", ...(isUntrusted ? [] : ["workspace-trust"])];
  const flags = ["--bind-addr", "127.0.0.1:0", "--auth", "none", ...disabled.map((name) => `--disable-${name}`)];
  const child = spawn(program, [...folders, ...flags], { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += String(chunk)));
  return {
    address() {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+\/)/.exec(output)?.[1];
      if (!address) throw new Error(`code-server has not started:\n${output}`);
      return address;
    },
    async stop() {
      // The whole group, so that no extension host or language server is left.
      if (child.pid && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
      await exited;
    },
  };
}
