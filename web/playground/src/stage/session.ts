// Keeps the worker playing what the page asked for: one load at a time, and a new worker when one is lost.

import { EngineLink } from './engine_link.ts';
import type { Command, Programme, Report } from './protocol.ts';
import type { GifOptions, LoadResult, Parameters } from './types.ts';

const SUPERSEDED: LoadResult = { ok: false, message: 'Something else was loaded since.', superseded: true };

interface Request {
  programme: Programme;
  resolve: (result: LoadResult) => void;
  cancelled?: boolean;
}

interface Filming extends GifOptions {
  settle: (result: Blob | string) => void;
}

export interface SessionListener {
  /** There is a new worker, which knows nothing yet. */
  started(): void;
  loaded(programme: Programme, result: LoadResult): void;
  lost(message: string): void;
  report(report: Report): void;
}

export class Session {
  private readonly link = new EngineLink(
    (report) => this.hear(report),
    (message) => this.recover(message),
  );
  private parameters: Parameters = {};
  private lastGood: Programme | undefined;
  private sent: Request | undefined;
  private waiting: Request | undefined;
  private filming: Filming | undefined;

  constructor(private readonly listener: SessionListener) {}

  send(command: Command, transfer?: Transferable[]): void {
    this.link.send(command, transfer);
  }

  load(programme: Programme, parameters = this.parameters): Promise<LoadResult> {
    this.parameters = parameters;
    this.waiting?.resolve(SUPERSEDED);
    return new Promise((resolve) => {
      this.waiting = { programme, resolve };
      this.sendWaiting();
    });
  }

  setParameters(parameters: Parameters): void {
    this.parameters = parameters;
    this.send({ type: 'parameters', parameters });
  }

  clear(): void {
    this.waiting?.resolve(SUPERSEDED);
    if (this.sent) this.sent.cancelled = true;
    this.waiting = this.lastGood = undefined;
    this.parameters = {};
    this.send({ type: 'clear' });
  }

  restart(): void {
    if (this.link.running) this.send({ type: 'restart' });
    else if (this.lastGood) void this.load(this.lastGood);
  }

  film(options: GifOptions): Promise<Blob> {
    return new Promise((resolve, reject) => {
      options.signal?.throwIfAborted();
      if (this.filming) throw new Error('A GIF is being made already.');
      if (!this.link.running) throw new Error('Nothing is playing, so there is nothing to make a GIF of.');
      const cancel = (): void => this.send({ type: 'cancel film' });
      options.signal?.addEventListener('abort', cancel);
      const settle = (result: Blob | string): void => {
        options.signal?.removeEventListener('abort', cancel);
        this.filming = undefined;
        if (options.signal?.aborted) reject(options.signal.reason as Error);
        else if (typeof result === 'string') reject(new Error(result));
        else resolve(result);
      };
      this.filming = { ...options, settle };
      this.send({ type: 'film' });
    });
  }

  private sendWaiting(): void {
    if (this.sent || !this.waiting) return;
    [this.sent, this.waiting] = [this.waiting, undefined];
    if (!this.link.running) {
      this.link.start();
      this.listener.started();
    }
    this.send({ type: 'load', programme: this.sent.programme, parameters: this.parameters });
  }

  private hear(report: Report): void {
    if (report.type === 'loaded') this.finishLoad(report.result);
    else if (report.type === 'filming') this.filming?.onProgress?.(report.done);
    else if (report.type === 'filmed') this.filming?.settle(report.result);
    else if (this.lastGood) this.listener.report(report);
  }

  private finishLoad(result: LoadResult): void {
    const request = this.sent;
    if (!request) return;
    this.sent = undefined;
    if (!request.cancelled) {
      if (result.ok) this.lastGood = request.programme;
      this.listener.loaded(request.programme, result);
    }
    request.resolve(request.cancelled || this.waiting ? SUPERSEDED : result);
    this.sendWaiting();
  }

  /** If a load was to blame, what played before it plays on. Otherwise it waits for the user. */
  private recover(message: string): void {
    const blamed = this.sent?.programme;
    this.filming?.settle(message);
    this.finishLoad({ ok: false, message });
    if (this.link.running) return;
    if (blamed && this.lastGood && blamed !== this.lastGood) return void this.load(this.lastGood);
    this.lastGood ??= blamed;
    this.listener.lost(message);
  }
}
