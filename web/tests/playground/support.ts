// The built site in Chromium, served from a sub-path, and what a user does with it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';

import { launchChromium, ROOT, serve, visit, type Server } from '../browser.ts';

export const SITE = path.join(ROOT, 'build-web/site');
/** The folder of the native shared library. */
export const NATIVE = path.join(process.env.MOTE_BUILD ?? path.join(ROOT, 'build'), 'lib');
export const DESKTOP = { viewport: { width: 1100, height: 760 } };
export const MOVING = { reducedMotion: 'no-preference' } as const;
export const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };
const SUB_PATH = '/some/deep%20folder/';
// A worker keeps WebGL2 unless there is nothing to run it on.
const NO_GPU = ['--disable-gpu', '--disable-software-rasterizer'];
const PATIENCE = 45_000;

interface Setup extends BrowserContextOptions {
  /** After the `#`. */
  at?: string;
  /** Runs in each page before the site does. */
  prepare?: () => void;
}

/**
 * Gives `test` for a page with storage of its own. Any error on the page, or request to another site, fails it.
 * Motion and WebGL2 are slow in software, so a test has them only if it asks.
 */
export function playground({ webgl = false, folders = {} } = {}): (name: string, setup: Setup, body: (page: Page) => Promise<void>) => void {
  let browser: Browser;
  let server: Server;
  before(async () => {
    [browser, server] = await Promise.all([launchChromium({ webgl, args: webgl ? [] : NO_GPU }), serve({ [decodeURI(SUB_PATH)]: SITE, ...folders })]);
  });
  after(() => Promise.all([browser.close(), server.close()]));
  return (name, { at = '', prepare, ...options }, body) => {
    test(name, async () => {
      const home = new URL(SUB_PATH, server.url).href;
      const { page, context, problems } = await visit(browser, `${home}icon.svg`, { ...DESKTOP, reducedMotion: 'reduce', ...options });
      try {
        context.setDefaultTimeout(PATIENCE);
        if (prepare) await context.addInitScript(prepare);
        await page.goto(`${home}#${at}`);
        await body(page);
        assert.deepEqual(problems, []);
      } finally {
        await context.close();
      }
    });
  };
}

/** Tries until the assertions hold. */
export async function eventually(check: () => Promise<void>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(100)) {
    if (await check().then(() => true, () => false)) return;
  }
  await check();
}

export const press = (page: Page | Locator, name: string | RegExp): Promise<void> => page.getByRole('button', { name, exact: true }).click();
export const follow = (page: Page, name: string | RegExp): Promise<void> => page.getByRole('link', { name, exact: true }).click();
export const sees = (page: Page | Locator, text: string | RegExp): Promise<void> => page.getByText(text).locator('visible=true').first().waitFor();
export const goTo = (page: Page, at: string): Promise<unknown> => page.evaluate((hash) => (location.hash = hash), at);

/** The editor draws only the lines near those in view, so this is all of a short source. */
export async function sourceOf(page: Page): Promise<string> {
  return (await page.locator('.source .cm-line').allTextContents()).join('\n');
}

export function sourceHas(page: Page, expected: string | RegExp): Promise<void> {
  return eventually(async () => {
    const source = await sourceOf(page);
    if (typeof expected === 'string') assert.equal(source, expected);
    else assert.match(source, expected);
  });
}

export async function write(page: Page, source: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Source' }).focus();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(source);
}

/** An effect that holds a patch of one colour on the stage. */
export function patch(colour: string): string {
  return `effect patch(tint :: color = ${colour}, size = 90.0) do
  space = :pixels
  emitter do
    particle do
      lifetime = forever
      each do
        size = effect.size
        fg = tint
      end
    end
  end
end
`;
}

/** How many pixels of the element, as it is on the screen, are near the colour. With none: how many are bright. */
export async function pixelsOf(element: Locator, colour?: number): Promise<number> {
  const picture = (await element.screenshot()).toString('base64');
  return element.page().evaluate(
    async ([base64, wanted]) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d') as OffscreenCanvasRenderingContext2D;
      context.drawImage(bitmap, 0, 0);
      const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) {
        const away = Math.max(...[16, 8, 0].map((shift, channel) => Math.abs(data[at + channel] - (((wanted ?? 0) >> shift) & 255))));
        if (wanted === undefined ? away > 100 : away < 24) count += 1;
      }
      return count;
    },
    [picture, colour] as const,
  );
}

export function stageShows(page: Page, colour: number): Promise<void> {
  return eventually(async () => assert.ok((await pixelsOf(page.locator('.stage-pane'), colour)) > 400, `the stage does not show ${colour.toString(16)}`));
}

export async function downloaded(page: Page, act: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export async function openFiles(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open')]);
  await chooser.setFiles(Object.entries(files).map(([name, contents]) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) })));
}

/** Waits for a message, and dismisses it. */
export async function isTold(page: Page, message: RegExp): Promise<void> {
  const dialog = page.getByRole('dialog');
  assert.match((await dialog.getByRole('alert').textContent()) ?? '', message);
  await press(dialog, 'OK');
  await dialog.waitFor({ state: 'detached' });
}

export async function imageOf(page: Page, colour: string, type = 'image/png'): Promise<Buffer> {
  const address = await page.evaluate(
    ([fill, kind]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
      Object.assign(canvas.getContext('2d') as CanvasRenderingContext2D, { fillStyle: fill }).fillRect(0, 0, 16, 16);
      return canvas.toDataURL(kind);
    },
    [colour, type],
  );
  return Buffer.from(address.split(',')[1], 'base64');
}

export const withImage = (file: string): string => patch('0xffffff').replace('lifetime = forever', `lifetime = forever\n      image.file = "${file}"`);

/** Runs it with the Python package on the native library, and gives what it printed. */
export function runPython(code: string, cwd = ROOT): Buffer {
  const env = { ...process.env, PYTHONPATH: path.join(ROOT, 'hosts/python'), MOTE_LIBRARY: path.join(NATIVE, 'libmote.so') };
  return execFileSync('python3', ['-B', '-W', 'error', '-'], { cwd, env, input: code });
}

export async function shareLink(page: Page): Promise<string> {
  await press(page, 'Share');
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  return link;
}
