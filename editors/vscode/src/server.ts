/** The language server's life: started for the first Prolog document or task's table, and again if it dies. */

import { chmod } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { spaceColumns } from "./hover";
import { PROLOG } from "./language";
import { type Task, TASKS, TASKS_CHANGED } from "./protocol";
import { reveal } from "./reveal";
import { followTables, isTable, mayBeOfATask } from "./tables";
import { plainMessage } from "./text";

const SECTION = "hornsmith";
/** A server that dies this often in `CRASH_WINDOW_MS` is left down. */
const MAX_CRASHES = 3;
const CRASH_WINDOW_MS = 60_000;

export class Server {
  readonly log = vscode.window.createOutputChannel("Hornsmith", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when coverage may have changed, and when the server starts or stops. */
  readonly onDidChange = this.changed.event;
  private started?: Promise<lsp.LanguageClient | undefined>;
  private crashes: number[] = [];
  private readonly searches = new Set<lsp.ProgressToken>();

  constructor(private readonly context: vscode.ExtensionContext) {
    const startFor = (document: vscode.TextDocument): void => {
      if (document.languageId === PROLOG) this.started ??= this.start();
      else if (isTable(document) && !this.started) void this.startIfNearATask(document.fileName);
    };
    vscode.workspace.textDocuments.forEach(startFor);
    context.subscriptions.push(
      this.log,
      this.changed,
      vscode.workspace.onDidOpenTextDocument(startFor),
      vscode.workspace.onDidChangeConfiguration(async (change) => {
        if (change.affectsConfiguration(`${SECTION}.server.path`) && this.started) await this.restart();
      }),
    );
  }

  /** `undefined` while no server runs. */
  async client(): Promise<lsp.LanguageClient | undefined> {
    const client = await this.started;
    return client?.isRunning() ? client : undefined;
  }

  /** The tasks of one document, or of all that are open. `undefined` if the server gave no answer. */
  async tasks(uri?: string): Promise<Task[] | undefined> {
    const answer = (await this.client())?.sendRequest(TASKS, { uri });
    return answer?.then(
      ({ tasks }) => tasks,
      (error: unknown) => {
        this.log.debug(String(error));
        return undefined;
      },
    );
  }

  async cancelSearches(): Promise<void> {
    const client = await this.client();
    for (const token of this.searches) {
      await client?.sendNotification(lsp.WorkDoneProgressCancelNotification.type, { token });
    }
  }

  async restart(): Promise<void> {
    this.started = this.stop().then(() => this.start());
    await this.started;
  }

  async stop(): Promise<void> {
    const client = await this.client();
    await client?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  private async startIfNearATask(table: string): Promise<void> {
    if (await mayBeOfATask(table)) this.started ??= this.start();
  }

  private async start(): Promise<lsp.LanguageClient | undefined> {
    const command = await this.program();
    let hasRun = false;
    const client = new QuietClient(
      SECTION,
      "Hornsmith",
      { command, args: ["lsp"], options: { cwd: this.context.extensionPath } },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: PROLOG })),
        outputChannel: this.log,
        revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
          closed: () => ({ action: hasRun ? this.afterCrash() : lsp.CloseAction.DoNotRestart, handled: true }),
        },
        middleware: {
          window: {
            async showDocument({ uri, selection }) {
              await reveal({ uri, range: selection });
              return { success: true };
            },
          },
          async provideHover(document, position, token, next) {
            const hover = await next(document, position, token);
            return hover && spaceColumns(hover);
          },
          handleWorkDoneProgress: (token, progress, next) => {
            if (progress.kind === "end") this.searches.delete(token);
            else this.searches.add(token);
            this.publishSearching();
            next(token, progress);
          },
        },
      },
    );
    client.onNotification(TASKS_CHANGED, () => this.changed.fire());
    client.onDidChangeState(({ newState }) => {
      hasRun ||= newState === lsp.State.Running;
      // The client drops its registrations whenever it stops, and makes its own just after this event.
      if (newState === lsp.State.Running) void client.start().then(() => followTables(client));
      this.searches.clear();
      this.publishSearching();
      this.changed.fire();
    });
    try {
      await client.start();
      return client;
    } catch (error) {
      this.log.error(String(error));
      void this.offerRestart(`Hornsmith could not start ${command}. Check the setting hornsmith.server.path.`);
      return undefined;
    }
  }

  private async program(): Promise<string> {
    const settings = vscode.workspace.getConfiguration(SECTION);
    // An untrusted workspace must not choose what is run.
    const chosen = vscode.workspace.isTrusted
      ? settings.get<string>("server.path")
      : settings.inspect<string>("server.path")?.globalValue;
    if (chosen) return chosen.replace(/^~(?=[/\\])/, homedir());
    const bundled = this.context.asAbsolutePath(
      path.join("dist", `hornsmith${process.platform === "win32" ? ".exe" : ""}`),
    );
    // Not every installer keeps a file's mode, and a read-only installation has it already.
    await chmod(bundled, 0o755).catch(() => undefined);
    return bundled;
  }

  private afterCrash(): lsp.CloseAction {
    const now = Date.now();
    this.crashes = [...this.crashes.filter((time) => now - time < CRASH_WINDOW_MS), now];
    if (this.crashes.length >= MAX_CRASHES) {
      void this.offerRestart(`Hornsmith's server stopped ${MAX_CRASHES} times in a minute, and is left off.`);
      return lsp.CloseAction.DoNotRestart;
    }
    void vscode.window
      .showWarningMessage("Hornsmith's server stopped unexpectedly, and was restarted.", "Show Log")
      .then((choice) => choice && this.log.show());
    return lsp.CloseAction.Restart;
  }

  private async offerRestart(message: string): Promise<void> {
    const choice = await vscode.window.showErrorMessage(plainMessage(message), "Restart", "Show Log");
    if (choice === "Restart") await this.restart();
    else if (choice) this.log.show();
  }

  private publishSearching(): void {
    void vscode.commands.executeCommand("setContext", "hornsmith.isSearching", this.searches.size > 0);
  }
}

/** Logs its errors, where the library would also show them beside our own clearer messages. */
class QuietClient extends lsp.LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
