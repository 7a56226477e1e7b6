// For the tests of one file: the package as it is published, the examples and a blank page, all in one Chromium.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { bundle } from '../../package/tools/bundle.js';
import { launchChromium, ROOT, serve, visit } from '../browser.js';
import { exampleFolders } from './folders.js';

const imports = {
  'mote-particles': '/node_modules/mote-particles/dist/index.js',
  ...Object.fromEntries(
    ['overlay', 'pixi', 'rot', 'xterm'].map((name) => [
      `mote-particles/${name}`,
      `/node_modules/mote-particles/dist/${name}.js`,
    ]),
  ),
  'rot-js': '/node_modules/rot-js/lib/index.js',
  'pixi.js': '/node_modules/pixi.js/dist/pixi.mjs',
  '@xterm/xterm': '/node_modules/@xterm/xterm/lib/xterm.mjs',
};

/** Served as /own/. */
export const folder = mkdtempSync(path.join(tmpdir(), 'mote-'));
export const built = path.join(folder, 'node_modules/mote-particles');
await bundle(built);
writeFileSync(
  path.join(folder, 'index.html'),
  `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script><body style="margin: 0; background: #000">`,
);

const server = await serve({ ...exampleFolders(built), '/own/': folder, '/demo/': path.join(ROOT, 'hosts/demo') });
const browser = await launchChromium({ args: ['--disable-accelerated-2d-canvas'] }); // It is slow with no GPU.
after(async () => {
  await browser.close();
  await server.close();
  rmSync(folder, { recursive: true });
});

/** Fails if the page has reported any error by the end of the work. */
export async function onPage(
  where: string,
  work: (page: Page) => Promise<unknown>,
  options: BrowserContextOptions = {},
): Promise<void> {
  const { page, context, problems } = await visit(browser, server.url + where, {
    viewport: { width: 640, height: 480 },
    ...options,
  });
  try {
    await work(page);
  } finally {
    await context.close();
    assert.deepEqual(problems, []);
  }
}
