// How the `mote` command is called. Nothing here needs the editor.
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';

/** The program that the setting `mote.path` names. A bare name is left for the system to find. */
export function programFor(setting: string, workspaceFolder: string | undefined): string {
  const path = setting.trim() || 'mote';
  if (/^~[/\\]/.test(path)) return join(homedir(), path.slice(2));
  return path === basename(path) ? path : resolve(workspaceFolder ?? '', path);
}

/** It runs at home: Windows looks for a bare name in the working folder first, and a workspace may be a stranger's. */
export function launchOf(command: string, args: string[]): { command: string; args: string[]; options: { cwd: string } } {
  return { command, args, options: { cwd: homedir() } };
}

/** The effect whose definition or description holds a line, counted from 0. Definitions start at the margin. */
export function effectAt(source: string, line: number): string | undefined {
  const lines = source.split(/\r\n|\r|\n/);
  while (lines[line]?.startsWith('##')) line += 1;
  const opening = lines
    .slice(0, line + 1)
    .reverse()
    .find((text) => /^(?!end\b)[\w@]/.test(text));
  return opening?.match(/^effect\s+([A-Za-z_]\w*)/)?.[1];
}

/** With no effect, the previewer plays the file's script or its first effect. */
export function playArguments(path: string, effect: string | undefined, extra: readonly string[]): string[] {
  return ['play', effect === undefined ? path : `${path}:${effect}`, ...extra];
}
