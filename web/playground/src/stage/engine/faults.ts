import { MoteError } from 'mote-particles';

import type { Fault } from '../types.ts';

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? '' : '.'}`;
}

/** Anything but the engine's own refusal is thrown on, since the engine may then be in any state. */
export function faultOf(error: unknown): Fault {
  if (!(error instanceof MoteError)) throw error;
  const diagnostic = error.diagnostics.find(({ severity }) => severity === 'error');
  if (!diagnostic) return { message: sentence(error.message) };
  const { message, hint, file, line, column, length } = diagnostic;
  const lines = [sentence(message), hint && sentence(hint)];
  if (error.code === 'script-fault') lines.unshift('The script was stopped.');
  const text = lines.filter(Boolean).join('\n');
  return line > 0 ? { message: text, file, line, column, length } : { message: text };
}
