// The page's end of the worker that holds the language server and the importers.
import type { Answer, Jobs } from './tools.worker.ts';

const patienceSeconds = 20;

interface Waiting {
  resolve: (value: never) => void;
  reject: (reason: Error) => void;
}

/** A worker that fails or hangs is ended, and the next call starts another. */
export class ToolsWorker {
  /** Rises each time that a worker is lost, with all that it knew. */
  life = 0;

  #worker: Worker | undefined;
  #ready = false;
  #waiting: Waiting[] = [];
  #watchdog: number | undefined;

  call<Name extends keyof Jobs>(job: Name, ...parameters: Parameters<Jobs[Name]>): Promise<ReturnType<Jobs[Name]>> {
    return new Promise((resolve, reject) => {
      (this.#worker ??= this.#start()).postMessage({ job, parameters });
      if (this.#waiting.push({ resolve, reject }) === 1) this.#watch();
    });
  }

  #start(): Worker {
    const worker = new Worker(new URL('./tools.worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = () => this.#fail('its code could not be loaded');
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if (data.kind === 'failed') return this.#fail(data.reason);
      if (data.kind === 'ready') this.#ready = true;
      else this.#waiting.shift()?.resolve(data.value as never);
      this.#watch();
    };
    return worker;
  }

  // A slow download is no hang, so the clock runs only once the module is there.
  #watch(): void {
    clearTimeout(this.#watchdog);
    if (!this.#ready || this.#waiting.length === 0) return;
    this.#watchdog = window.setTimeout(() => this.#fail(`it took over ${patienceSeconds} seconds`), patienceSeconds * 1000);
  }

  #fail(reason: string): void {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#ready = false;
    this.life += 1;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(reason));
  }
}
