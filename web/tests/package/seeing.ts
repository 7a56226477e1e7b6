import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';

/** How many pixels of a screenshot are bright and strongly coloured, as effects are and plain pages are not. */
export async function vividPixels(page: Page): Promise<number> {
  const bytes = (await page.screenshot()).toString('base64');
  return page.evaluate(async (png) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext(
      '2d',
    ) as OffscreenCanvasRenderingContext2D;
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      if (Math.max(data[i], data[i + 1], data[i + 2]) - Math.min(data[i], data[i + 1], data[i + 2]) > 100) count++;
    }
    return count;
  }, bytes);
}

/** Waits until the page shows more than this many of those. */
export async function seeColor(page: Page, least: number): Promise<void> {
  let seen = 0;
  for (const start = Date.now(); Date.now() - start < 30_000; await sleep(50)) {
    seen = Math.max(seen, await vividPixels(page));
    if (seen > least) return;
  }
  throw new Error(`the page showed at most ${seen} vivid pixels, and not ${least}`);
}

/** In the roguelike with `?seed=3`: the orc dies only when Mote says that the fire has reached it. */
export async function burnTheOrc(page: Page): Promise<void> {
  await page.getByText('You enter the dungeon').waitFor();
  const fiery = (): boolean => {
    const canvas = document.querySelector('canvas') as HTMLCanvasElement;
    const data = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    let count = 0;
    for (let i = 0; i < data.length; i += 4) if (data[i] > 180 && data[i + 2] < 80) count++;
    return count > 4000;
  };
  if (await page.evaluate(fiery)) throw new Error('there is fire before any was thrown');
  await Promise.all([page.waitForFunction(fiery), page.keyboard.press('f')]);
  await page.getByText('The orc dies').waitFor();
}
