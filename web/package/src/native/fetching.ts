import { MoteError } from '../errors.js';

/** What a relative address is relative to: the page, the worker's script, or Node's working folder. */
export function absolute(url: string | URL): URL {
  const host = globalThis as {
    document?: { baseURI: string };
    location?: { href: string };
    process?: { cwd(): string };
  };
  const page = host.document?.baseURI ?? host.location?.href;
  if (page !== undefined) return new URL(url, page);
  const folder = new URL('file:///');
  folder.pathname = `${host.process?.cwd().replaceAll('%', '%25') ?? ''}/`;
  return new URL(url, folder);
}

interface Node {
  getBuiltinModule(name: 'node:fs/promises'): { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> };
}

// Not by an import, which bundlers for browsers would try to follow.
async function open(url: URL): Promise<Response> {
  const node = (globalThis as unknown as { process?: Partial<Node> }).process;
  if (url.protocol !== 'file:' || !node?.getBuiltinModule) return fetch(url);
  return new Response(await node.getBuiltinModule('node:fs/promises').readFile(url));
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** As `fetch`, but it reads `file:` in Node too, and anything but success is an error. */
export async function request(url: URL): Promise<Response> {
  try {
    const response = await open(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response;
  } catch (cause) {
    throw new MoteError('file-error', `cannot fetch ${url.href}: ${reasonOf(cause)}`, [], { cause });
  }
}
