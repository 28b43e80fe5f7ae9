import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient";
import { plainMessage } from "./text";

/** Says why a command failed, unless the user cancelled it. */
export function reportFailure(error: unknown): void {
  if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled) return;
  const reason = error instanceof Error ? error.message : String(error);
  void vscode.window.showErrorMessage(plainMessage(`Hornsmith: ${reason}`));
}
