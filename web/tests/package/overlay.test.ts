import assert from 'node:assert/strict';
import { test } from 'node:test';
import { play } from 'mote-particles/overlay';
import { seeColor } from './seeing.js';
import { onPage } from './site.js';

const source = `
  effect blot(tint :: color = :red) do
    space = :pixels
    emitter do
      lifetime = forever
      particle do
        lifetime = 2
        shape = :square
        size = 20.0
        fg = tint
      end
    end
  end`;

for (const webgl of [true, false]) {
  test(`it plays at an element, lets clicks through and leaves nothing, ${webgl ? 'with' : 'without'} WebGL2`, () =>
    onPage(
      'own/',
      async (page) => {
        await page.evaluate((keep) => {
          document.body.innerHTML =
            '<button style="position: fixed; left: 90px; top: 40px; width: 20px; height: 20px"></button>';
          const { getContext } = HTMLCanvasElement.prototype;
          function without(this: HTMLCanvasElement, kind: string) {
            return kind === '2d' ? Reflect.apply(getContext, this, [kind]) : null;
          }
          if (!keep) Object.assign(HTMLCanvasElement.prototype, { getContext: without });
        }, webgl);
        const corner = { clip: { x: 82, y: 32, width: 4, height: 4 } };
        const before = await page.screenshot(corner);
        const ended = page.evaluate(async (text) => {
          const overlay = await import('mote-particles/overlay');
          const [origin, stopper] = [document.querySelector('button') as Element, new AbortController()];
          origin.addEventListener('click', () => stopper.abort());
          await Promise.all(
            Array.from({ length: 20 }, () => overlay.play('blot', { source: text, origin, signal: stopper.signal })),
          );
        }, source);
        await seeColor(page, 4 * 1500);
        assert.notDeepEqual(await page.screenshot(corner), before);
        assert.equal(await page.locator('canvas[aria-hidden]').count(), 1);
        await page.mouse.click(100, 50);
        await ended;
        assert.equal(await page.locator('canvas').count(), 0);
      },
      { deviceScaleFactor: 2 },
    ));
}

test('for someone who wants less motion it plays nothing and fetches nothing, unless told to', () =>
  onPage(
    'own/',
    async (page) => {
      const seen = await page.evaluate(async (text) => {
        const overlay = await import('mote-particles/overlay');
        let canvases = 0;
        new MutationObserver((changes) => (canvases += changes[0].addedNodes.length)).observe(document.body, {
          childList: true,
        });
        await overlay.play('confetti');
        const fetched = performance.getEntriesByType('resource').some(({ name }) => name.includes('.wasm'));
        const quiet = canvases;
        await overlay.play('blot', { source: text, seconds: 0.1, ignoreReducedMotion: true });
        return { fetched, quiet, canvases };
      }, source);
      assert.deepEqual(seen, { fetched: false, quiet: 0, canvases: 1 });
    },
    { reducedMotion: 'reduce' },
  ));

test('it ends when less motion is asked for', () =>
  onPage('own/', async (page) => {
    const ended = page.evaluate(
      async (text) => (await import('mote-particles/overlay')).play('blot', { source: text }),
      source,
    );
    await seeColor(page, 1500);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await ended;
  }));

test('a mistake rejects, and leaves no canvas', () =>
  onPage('own/', async (page) => {
    const codes = await page.evaluate(async (text) => {
      const overlay = await import('mote-particles/overlay');
      const tries = [
        overlay.play('confeti'),
        overlay.play('blot', { source: 'effect' }),
        overlay.play('blot', { source: text, parameters: { tint: true } }),
        overlay.play('confetti', { cellSize: 0 }),
      ];
      return Promise.all(tries.map((each) => each.catch(({ code }) => code)));
    }, source);
    assert.deepEqual(codes, ['unknown-name', 'compile-error', 'wrong-type', 'bad-argument']);
    await page.locator('canvas').waitFor({ state: 'detached' });
  }));

test('on a server it does nothing', async () => {
  assert.equal(await play('confetti'), undefined);
});
