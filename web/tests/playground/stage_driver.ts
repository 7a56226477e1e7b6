// Builds the page that holds the stage alone, and drives it as a user would.
import assert from 'node:assert/strict';
import path from 'node:path';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { build } from 'vite';

import type { LoadOptions, LoadResult, Point, Scene } from '../../playground/src/stage/index.ts';
import siteConfig from '../../playground/vite.config.ts';
import { ROOT, serve, visit, type Server, type Visit } from '../browser.ts';

export const DESKTOP: BrowserContextOptions = { viewport: { width: 780, height: 540 } };
export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 340 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

export async function serveStagePage(): Promise<Server> {
  const outDir = path.join(ROOT, 'build-web/stage-page');
  await build({
    ...siteConfig,
    configFile: false,
    logLevel: 'error',
    plugins: [],
    worker: { format: 'es' },
    root: path.join(ROOT, 'web/tests/playground/stage_page'),
    build: { ...siteConfig.build, outDir },
  });
  return serve({ '/stage/': outDir });
}

/** A source whose one effect is that of the library. */
export function library(effect: string): string {
  return `import "std"\neffect mine = ${effect}()\n`;
}

export class StageDriver {
  readonly page: Page;

  private constructor(private readonly visited: Visit) {
    this.page = visited.page;
    this.page.setDefaultTimeout(60_000);
  }

  static async open(browser: Browser, server: Server, options = DESKTOP): Promise<StageDriver> {
    return new StageDriver(await visit(browser, `${server.url}stage/`, options));
  }

  async close(): Promise<void> {
    await this.visited.context.close();
    assert.deepEqual(this.visited.problems, []);
  }

  tryLoad(
    source: string,
    options: LoadOptions = {},
    files: Record<string, string | number[]> = {},
  ): Promise<LoadResult> {
    return this.page.evaluate(
      (given) => {
        const entries = Object.entries(given.files).map(
          ([name, file]) => [name, typeof file === 'string' ? file : new Uint8Array(file)] as const,
        );
        return window.stage.load(given.source, new Map(entries), given.options);
      },
      { source, options, files },
    );
  }

  async load(...given: Parameters<StageDriver['tryLoad']>): Promise<void> {
    const result = await this.tryLoad(...given);
    assert.ok(result.ok, result.ok ? '' : result.message);
    await this.frame.and(this.page.locator('[data-space]')).waitFor();
  }

  replay(bytes: Uint8Array, name = 'fight.moterec'): Promise<LoadResult> {
    const given = { name, text: Buffer.from(bytes).toString('base64') };
    return this.page.evaluate(
      ({ name, text }) =>
        window.stage.loadRecording(
          Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)),
          name,
        ),
      given,
    );
  }

  get frame(): Locator {
    return this.page.locator('.stage-frame');
  }

  get scrubber(): Locator {
    return this.page.getByRole('slider', { name: 'Tick' });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  scene(): Promise<Scene> {
    return this.page.evaluate(() => window.stage.scene);
  }

  async tick(): Promise<number> {
    return Number(await this.scrubber.inputValue());
  }

  /** Waits until it stands still at that tick, and gives the hash there. */
  async restsAt(tick: number): Promise<string> {
    await this.page.locator('[aria-busy=false] .stage-tick', { hasText: new RegExp(`^ *${tick}/`) }).waitFor();
    const hash = this.page.locator('.stage-hash', { hasText: 'hash' });
    return ((await hash.textContent()) ?? '').replace('hash ', '');
  }

  async scrubTo(tick: number): Promise<string> {
    await this.scrubber.fill(String(tick));
    return this.restsAt(tick);
  }

  async showsHash(hash: string): Promise<void> {
    await this.page.locator('.stage-hash', { hasText: hash }).waitFor({ state: 'attached' });
  }

  /** Where the middle of a unit is on the page, in a view of that size. */
  async placeOf({ x, y }: Point, width = 41, height = 27): Promise<[number, number]> {
    const box = await this.frame.boundingBox();
    assert.ok(box);
    return [box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.height) / height];
  }

  async drag(from: Point, to: Point, width?: number, height?: number): Promise<void> {
    await this.page.mouse.move(...(await this.placeOf(from, width, height)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.placeOf(to, width, height)), { steps: 2 });
    await this.page.mouse.up();
  }

  /** How many of the pixels that the user sees there are near that colour. */
  async countPixels(color: [number, number, number], where = this.frame): Promise<number> {
    const png = (await where.screenshot()).toString('base64');
    return this.page.evaluate(
      async (given) => {
        const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${given.png}`)).blob());
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
        context?.drawImage(bitmap, 0, 0);
        const data = context?.getImageData(0, 0, bitmap.width, bitmap.height).data ?? [];
        let count = 0;
        for (let at = 0; at < data.length; at += 4)
          count += +given.color.every((level, i) => Math.abs(data[at + i] - level) < 12);
        return count;
      },
      { png, color },
    );
  }
}
