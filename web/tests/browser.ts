// Chromium and a static server on this machine, for the tests, the checks and the benchmark.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type Browser, type BrowserContext, type BrowserContextOptions, type Page } from 'playwright-core';

/** The root of the checkout. */
export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
// The first alone does not reach workers.
const NO_WEBGL = ['--disable-3d-apis', '--disable-gpu', '--disable-software-rasterizer'];

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.gif': 'image/gif',
};

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const found =
    process.env.CHROMIUM ?? names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  if (!found) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return found;
}

/** WebGL2 is drawn in software, so that pictures do not depend on the machine. */
export function launchChromium({ webgl = true, args = [] as string[] } = {}): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [...QUIET, ...(webgl ? SOFTWARE_WEBGL : NO_WEBGL), ...args],
  });
}

export interface Server {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves each folder under its prefix, such as `{ '/a/b/': site }`, on a free port. The longest prefix wins. */
export async function serve(folders: Record<string, string>): Promise<Server> {
  const prefixes = Object.keys(folders).sort((a, b) => b.length - a.length);
  const server = createServer(async (request, response) => {
    try {
      const wanted = path.posix.normalize(decodeURIComponent(new URL(request.url ?? '/', 'http://host').pathname));
      const prefix = prefixes.find((start) => wanted.startsWith(start));
      if (prefix === undefined) throw new Error('no such folder');
      const file = path.join(folders[prefix], wanted.slice(prefix.length), wanted.endsWith('/') ? 'index.html' : '');
      const bytes = await readFile(file);
      response.writeHead(200, { 'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream' }).end(bytes);
    } catch {
      response.writeHead(request.url === '/favicon.ico' ? 204 : 404).end();
    }
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

export interface Visit {
  page: Page;
  context: BrowserContext;
  /** Uncaught errors, errors on the console, and requests to another origin, which are blocked. */
  problems: string[];
}

/** Opens a page with storage of its own. Close its `context` when done. */
export async function visit(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<Visit> {
  const context = await browser.newContext(options);
  const problems: string[] = [];
  const { origin } = new URL(url);
  await context.route(
    (wanted) => wanted.protocol.startsWith('http') && wanted.origin !== origin,
    (route) => {
      problems.push(`a request to ${route.request().url()}`);
      return route.abort();
    },
  );
  // tsx wraps named functions in this, also inside those that are sent to page.evaluate.
  await context.addInitScript('globalThis.__name = (named) => named');
  context.on('weberror', (error) => problems.push(error.error().stack ?? error.error().message));
  context.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  const page = await context.newPage();
  await page.goto(url);
  return { page, context, problems };
}
