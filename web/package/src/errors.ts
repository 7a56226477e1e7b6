import type { Diagnostic } from './types.js';

/** In the order of mote.h's results, from 1. */
export const RESULTS = [
  'bad-argument',
  'out-of-memory',
  'file-error',
  'compile-error',
  'script-fault',
  'unknown-name',
  'wrong-type',
  'stale-handle',
  'full',
  'tick-limit',
  'not-now',
  'replay-ended',
  'recording-damaged',
  'recording-too-new',
  'recording-too-large',
  'replay-diverged',
  'exception',
] as const;

export type ErrorCode = (typeof RESULTS)[number] | 'disposed' | 'unsupported';

/** What a call throws when it fails. The world stays usable. */
export class MoteError extends Error {
  override readonly name = 'MoteError';
  readonly code: ErrorCode;
  /** Those of a load that failed, or a script's fault followed by its call stack as notes. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(
    code: ErrorCode,
    message: string,
    diagnostics: readonly Diagnostic[] = [],
    options?: { cause?: unknown },
  ) {
    super(message, options);
    this.code = code;
    this.diagnostics = diagnostics;
  }
}
