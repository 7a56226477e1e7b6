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

async function readFromDisk(url: URL): Promise<Response> {
  const name = 'node:fs/promises'; // Not a literal, so that bundlers for browsers leave it alone.
  const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
    readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  };
  return new Response(await files.readFile(url));
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** As `fetch`, but it reads `file:` in Node too, and anything but success is an error. */
export async function request(url: URL): Promise<Response> {
  try {
    const response = await (url.protocol === 'file:' && !('location' in globalThis) ? readFromDisk(url) : fetch(url));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response;
  } catch (cause) {
    throw new MoteError('file-error', `cannot fetch ${url.href}: ${reasonOf(cause)}`, [], { cause });
  }
}
