/** The search viewer: the server's page in a panel. */

import { randomBytes } from "node:crypto";
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { reportFailure } from "./failure";
import { pickLearner, pickTarget } from "./pick";
import { INSERT, REPORT, type Search, type Subject } from "./protocol";
import { reveal } from "./reveal";
import type { Server } from "./server";

type Message =
  ({ type: "reveal" } & Location) | { type: "continue"; start: string } | { type: "insert"; clauses: string[] };

export class Viewer implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private shown?: Search;
  private pending?: vscode.CancellationTokenSource;

  constructor(private readonly server: Server) {}

  async open(subject: Subject): Promise<void> {
    const chosen = await pickTarget(this.server, subject);
    const algorithm = chosen && (await pickLearner("Show the Search", this.shown?.algorithm ?? "foil"));
    if (algorithm) await this.show({ uri: chosen.uri, target: chosen.target, algorithm });
  }

  dispose(): void {
    this.panel?.dispose();
  }

  /** A newer search, or closing the panel, cancels one that is under way. */
  private async show(search: Search): Promise<void> {
    this.pending?.cancel();
    const { token } = (this.pending = new vscode.CancellationTokenSource());
    const params = { ...search, nonce: randomBytes(16).toString("hex") };
    const report = await (await this.server.client())?.sendRequest(REPORT, params, token);
    if (!report || token.isCancellationRequested) return;
    this.shown = search;
    this.panel ??= this.createPanel();
    this.panel.title = `${search.target ?? "Search"} (${search.algorithm ?? "auto"})`;
    this.panel.webview.html = report.html;
    this.panel.reveal();
  }

  private createPanel(): vscode.WebviewPanel {
    const options = { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true };
    const panel = vscode.window.createWebviewPanel("hornsmith.search", "Search", vscode.ViewColumn.Beside, options);
    panel.webview.onDidReceiveMessage((message: Message) => this.receive(message).catch(reportFailure));
    panel.onDidDispose(() => {
      this.pending?.cancel();
      this.panel = undefined;
    });
    return panel;
  }

  private async receive(message: Message): Promise<void> {
    if (message.type === "reveal") return reveal(message);
    if (!this.shown) return;
    if (message.type === "continue") return this.show({ ...this.shown, start: message.start });
    const { uri, target } = this.shown;
    await vscode.commands.executeCommand(INSERT, { uri, target, clauses: message.clauses });
  }
}
