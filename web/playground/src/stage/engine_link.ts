// The stage's worker, with a watchdog that ends it when it is stuck.

import type { Command, Report } from './protocol.ts';

// Counted in beats and not by the clock, so that a machine that slept does not look like a worker that hung.
const BEAT_MILLISECONDS = 1000;
const MOST_SILENT_BEATS = 20;

const STUCK = `This ran for ${MOST_SILENT_BEATS} seconds without a break, so it was stopped.`;
const CANNOT_START = 'The engine could not start. Check the connection. It needs a browser from 2023 or later.';

export class EngineLink {
  private worker: Worker | undefined;
  private watchdog: ReturnType<typeof setInterval> | undefined;
  /** Undefined until the worker first speaks, since a slow download is no hang. */
  private silentBeats: number | undefined;
  private askedSincePing = false;

  constructor(
    private readonly onReport: (report: Report) => void,
    private readonly onLost: (message: string) => void,
  ) {}

  get running(): boolean {
    return this.worker !== undefined;
  }

  start(): void {
    const worker = new Worker(new URL('./engine/stage_worker.ts', import.meta.url), { type: 'module', name: 'stage' });
    worker.onmessage = ({ data }: MessageEvent<Report>) => this.hear(data);
    worker.onerror = (event) => this.lose(event.message ? `The engine stopped: ${event.message}` : CANNOT_START);
    this.worker = worker;
    this.silentBeats = undefined;
  }

  send(command: Command, transfer: Transferable[] = []): void {
    if (!this.worker) return;
    this.worker.postMessage(command, transfer);
    this.askedSincePing = command.type !== 'ping';
    this.watchdog ??= setInterval(() => this.beat(), BEAT_MILLISECONDS);
  }

  private hear(report: Report): void {
    this.silentBeats = 0;
    if (report.type === 'broken') this.lose(report.message);
    else if (report.type !== 'pong') this.onReport(report);
    else if (!report.busy && !this.askedSincePing) this.rest();
  }

  private beat(): void {
    if (this.silentBeats === undefined) return;
    if (++this.silentBeats > MOST_SILENT_BEATS) this.lose(STUCK);
    else this.send({ type: 'ping' });
  }

  private rest(): void {
    clearInterval(this.watchdog);
    this.watchdog = undefined;
  }

  private lose(message: string): void {
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.worker = undefined;
    this.rest();
    this.onLost(message);
  }
}
