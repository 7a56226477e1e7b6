// Where a world's files come from: what `loadUrl` has fetched, and then the host's reader.
import type { WorldOptions } from '../types.js';
import { bytesOf } from './checks.js';
import { reasonOf, request } from './fetching.js';
import type { Handle } from './handle.js';

/** The bytes of a file, or why there are none. */
type Fetched = Uint8Array | string;

/** Files are known to the engine by the paths of their addresses. */
export function pathOf(url: URL): string {
  try {
    return decodeURIComponent(url.pathname);
  } catch {
    return url.pathname;
  }
}

async function fetchFile(url: URL): Promise<Fetched> {
  try {
    return new Uint8Array(await (await request(url)).arrayBuffer());
  } catch (error) {
    return reasonOf((error as Error).cause ?? error);
  }
}

/** The fetching for one source, with all that it imports and draws. */
export class Download {
  readonly #url: URL;
  readonly files = new Map<string, Fetched>();
  /** What the engine has asked for, and is not here yet. */
  readonly missed = new Set<string>();

  constructor(url: URL) {
    this.#url = url;
    this.missed.add(pathOf(url));
  }

  /** False if nothing was missing. */
  async fetchMissed(): Promise<boolean> {
    const paths = [...this.missed];
    this.missed.clear();
    await Promise.all(paths.map(async (path) => this.files.set(path, await fetchFile(this.#addressOf(path)))));
    return paths.length > 0;
  }

  // Only the path is set, so a source cannot send a request to another host.
  #addressOf(path: string): URL {
    if (path === pathOf(this.#url)) return this.#url;
    const url = new URL(this.#url);
    url.pathname = path.split('/').map(encodeURIComponent).join('/');
    url.search = '';
    return url;
  }
}

export class Files {
  readonly user: number;
  #download: Download | undefined;

  constructor(handle: Handle, reader: WorldOptions['reader']) {
    const { memory } = handle;
    const block = handle.block();
    this.user = handle.receive((name, bytesOut, countOut) => {
      const file = this.#find(memory.text(name), reader);
      if (file === undefined) return 0;
      const bytes = bytesOf(file);
      memory.setU32(bytesOut, block.hold(bytes));
      memory.setU32(countOut, bytes.length);
      return typeof file === 'string' ? 0 : 1;
    });
  }

  #find(path: string, reader: WorldOptions['reader']): Fetched | undefined {
    if (this.#download) {
      const file = this.#download.files.get(path);
      if (file === undefined) this.#download.missed.add(path);
      return file;
    }
    const content = reader?.(path) ?? undefined;
    if (content !== undefined) return bytesOf(content);
    return reader ? undefined : 'this world has no `reader`; give it one, or use loadUrl';
  }

  /**
   * The engine cannot wait for a file. So `work` is tried again with each that it missed, until it misses none.
   * Since the engine asks, only what lies under the import roots is fetched.
   */
  async withDownload<T>(download: Download, work: () => T): Promise<T> {
    for (;;) {
      await download.fetchMissed();
      this.#download = download;
      try {
        const result = work();
        if (download.missed.size === 0) return result;
      } catch (error) {
        if (download.missed.size === 0) throw error;
      } finally {
        this.#download = undefined;
      }
    }
  }
}
