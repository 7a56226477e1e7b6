/** mote-tools.wasm: the language server and the importers. Calls block, so make them in a worker. */

/** `unknown` is no other tool's file, as far as can be told. `other-tool` is known, and cannot be imported. */
export type Format = (typeof FORMATS)[number];
// In the order of importers::Format.
const FORMATS = ['unknown', 'other-tool', 'pex', 'plist', 'libgdx'] as const;

export interface NamedFile {
  /** With no folder in it. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface ImportDiagnostic {
  readonly severity: 'error' | 'warning' | 'note';
  readonly message: string;
  readonly hint: string;
  /** From 1, or 0 when it has no place in the file. */
  readonly line: number;
  readonly column: number;
  /** All of it, as the command prints it. */
  readonly text: string;
}

export interface ImportOptions {
  /** Files that came with it, among which its images are looked for. */
  readonly beside?: readonly NamedFile[];
  /** Any text: it is made a valid name. By default, the stem of the file's name. */
  readonly effectName?: string;
}

export interface Imported {
  readonly effectName: string;
  /** Empty if the import failed, and then a diagnostic says why. */
  readonly source: string;
  /** The PNGs that the source names. */
  readonly images: readonly NamedFile[];
  readonly diagnostics: readonly ImportDiagnostic[];
}

/** Each call throws a RangeError if memory runs out. After any other exception, load the tools again. */
export interface Tools {
  /** Takes JSON-RPC messages with no framing. Gives the replies, and then the diagnostics that changed. */
  lsp(message: string | readonly string[]): string[];
  /** A file that the server can import with no editor having opened it: `/a.mote` is `file:///a.mote`. Null removes it. */
  setFile(path: string, content: string | Uint8Array | null): void;
  identify(name: string, bytes: Uint8Array): Format;
  /** Gives what `mote import` would write. */
  importEffect(name: string, bytes: Uint8Array, options?: ImportOptions): Imported;
}

type Call = 'lsp' | 'set_file' | 'identify' | 'import_effect';

type Exports = Record<Call, () => number> & {
  memory: WebAssembly.Memory;
  _initialize(): void;
  argument(bytes: number): number;
};

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** What one call answered, to be read in order. */
class Answers {
  readonly #parts: Uint8Array[];
  #next = 0;

  constructor(parts: Uint8Array[]) {
    this.#parts = parts;
  }

  bytes(): Uint8Array {
    return this.#parts[this.#next++] ?? new Uint8Array();
  }

  text(): string {
    return decoder.decode(this.bytes());
  }

  number(): number {
    return Number(this.text());
  }

  rest<T>(read: () => T): T[] {
    const items: T[] = [];
    while (this.#next < this.#parts.length) items.push(read());
    return items;
  }
}

function readImported(answers: Answers): Imported {
  return {
    effectName: answers.text(),
    source: answers.text(),
    images: Array.from({ length: answers.number() }, () => ({ name: answers.text(), bytes: answers.bytes() })),
    diagnostics: answers.rest(() => ({
      severity: answers.text() as ImportDiagnostic['severity'],
      message: answers.text(),
      hint: answers.text(),
      line: answers.number(),
      column: answers.number(),
      text: answers.text(),
    })),
  };
}

async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${String(url)}: the server answered ${String(response.status)}`);
  return response.arrayBuffer();
}

/** Takes the module's address, or its bytes. */
export async function loadTools(module: string | URL | BufferSource): Promise<Tools> {
  let parts: Uint8Array[] = [];
  const view = (address: number, count: number): Uint8Array => new Uint8Array(native.memory.buffer, address, count);
  const answer = (address: number, count: number): void => void parts.push(view(address, count).slice());
  const code = typeof module === 'string' || module instanceof URL ? await download(module) : module;
  const { instance } = await WebAssembly.instantiate(code, { tools: { answer } });
  const native = instance.exports as unknown as Exports;
  native._initialize();

  function call(name: Call, given: readonly (string | Uint8Array)[]): Answers {
    for (const each of given) {
      const bytes = typeof each === 'string' ? encoder.encode(each) : each;
      const address = native.argument(bytes.length);
      if (address === 0) throw new RangeError('out of memory');
      view(address, bytes.length).set(bytes);
    }
    parts = [];
    if (native[name]() === 0) throw new RangeError('out of memory');
    return new Answers(parts);
  }

  return {
    lsp(message) {
      const answers = call('lsp', typeof message === 'string' ? [message] : message);
      return answers.rest(() => answers.text());
    },
    setFile: (path, content) => void call('set_file', content === null ? [path] : [path, content]),
    identify: (name, bytes) => FORMATS[call('identify', [name, bytes]).number()] ?? 'unknown',
    importEffect(name, bytes, { beside = [], effectName = '' } = {}) {
      const others = beside.flatMap((file) => [file.name, file.bytes]);
      return readImported(call('import_effect', [name, bytes, effectName, ...others]));
    },
  };
}
