import * as vscode from 'vscode';
import { Previewer } from './previewer';
import { LanguageServer } from './server';

const server = new LanguageServer();

export function activate(context: vscode.ExtensionContext): Promise<void> {
  const previewer = new Previewer();
  context.subscriptions.push(
    previewer,
    vscode.commands.registerCommand('mote.preview', () => previewer.open(vscode.window.activeTextEditor)),
    vscode.commands.registerCommand('mote.restartServer', () => server.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('mote.path')) void server.restart();
    }),
  );
  return server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}
