import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { effectAt, playArguments } from './command';
import { findProgram } from './program';

/** One terminal that runs `mote play`. No shell is in between, so no file's name needs quoting. */
export class Previewer implements vscode.Disposable {
  private terminal: vscode.Terminal | undefined;

  async open(editor: vscode.TextEditor | undefined): Promise<void> {
    if (editor?.document.languageId !== 'mote' || editor.document.isUntitled) {
      void vscode.window.showInformationMessage('The previewer plays a .mote file. Open or save one first.');
      return;
    }
    const { document, selection } = editor;
    if (document.isDirty && !(await document.save())) return;
    const program = await findProgram('play');
    if (program === undefined) return;

    const effect = effectAt(document.getText(), selection.active.line);
    const extra = vscode.workspace.getConfiguration('mote', document).get<string[]>('previewArguments', []);
    this.dispose();
    this.terminal = vscode.window.createTerminal({
      name: `Mote: ${effect ?? basename(document.fileName)}`,
      shellPath: program,
      shellArgs: playArguments(document.fileName, effect, extra),
      cwd: vscode.workspace.getWorkspaceFolder(document.uri)?.uri ?? dirname(document.fileName),
      isTransient: true,
    });
    this.terminal.show(true);
  }

  dispose(): void {
    this.terminal?.dispose();
  }
}
