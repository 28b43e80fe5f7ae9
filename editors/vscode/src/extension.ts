import type * as vscode from "vscode";
import { registerCommands } from "./commands";
import { showCoverage } from "./coverage";
import { recogniseProlog } from "./language";
import { Server } from "./server";
import { showTasks } from "./tree";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  context.subscriptions.push(
    recogniseProlog(),
    registerCommands(context, server),
    showCoverage(context, server),
    showTasks(context, server),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
