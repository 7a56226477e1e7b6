import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as vscode from 'vscode';
import { launchOf, programFor } from './command';

/** The `mote` command, if it runs and has this subcommand. If not, the user is told. */
export async function findProgram(subcommand: string): Promise<string | undefined> {
  const setting = vscode.workspace.getConfiguration('mote').get('path', '');
  const program = programFor(setting, vscode.workspace.workspaceFolders?.[0]?.uri.fsPath);
  const { command, args, options } = launchOf(program, [subcommand, '--help']);
  try {
    await promisify(execFile)(command, args, { ...options, timeout: 10_000 });
    return program;
  } catch {
    void offerSetting(`Cannot run "${program} ${subcommand}". Install or update Mote, or set mote.path to it.`);
    return undefined;
  }
}

async function offerSetting(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, 'Open Setting')) {
    await vscode.commands.executeCommand('workbench.action.openSettings', 'mote.path');
  }
}
