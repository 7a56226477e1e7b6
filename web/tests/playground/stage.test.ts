import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { decompressFrames, parseGIF } from 'gifuct-js';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';

import { fromRuns } from '../../playground/src/stage/scene.ts';
import { launchChromium, ROOT, type Server } from '../browser.ts';
import { DESKTOP, library, PHONE, serveStagePage, StageDriver } from './stage_driver.ts';

const GREEN: [number, number, number] = [0, 255, 0];
const SPARKS = readFileSync(path.join(ROOT, 'web/tests/playground/stage_page/sparks.mote'), 'utf8');
const LOOP = SPARKS.replace('lifetime = 40', 'lifetime = forever');

// What the native `mote trace` gives for sparks.mote, on a map of the stage's hall, from 16,13 at 25,13.
const NATIVE = {
  ticks: 59,
  at5: 'b5e4840e88bc9b67',
  at29: '16f40431ffbbb6be',
  at30: '61fe6c766fa81eb8',
  at31: '43bf16c7282da67c',
  at30WithSeed1: '88bf6dfb316331c4',
  at30AimedAt20And3: '466f53dfb3b0cd27',
  at30WithHalfReach: '2b771c6b6fb2e7fb',
};

/** A green square of 80 pixels a side. */
function square(more = ''): string {
  return `effect square do
  space = :pixels
  tick_rate = 60
  emitter do
    particle do
      lifetime = 600
      shape = :square
      size = 40
      ${more || 'fg = 0x00ff00'}
    end
  end
end`;
}

const GAME = `@x = 100
def on_tick(dt :: float) do
  if key_down(:right) do @x += 1 end
  if key_pressed(:space) do print("jump <b>") end
  if mouse_pressed(:left) do print("click #{mouse_x() > 590 and mouse_x() < 610} #{mouse_y() > 140 and mouse_y() < 160}") end
end
def on_draw() do draw_rect(@x, 100, 100, 100, 0x00ff00) end`;

type Setup = BrowserContextOptions & { webgl?: boolean };

let server: Server;
let plain: Browser;
let withWebGL: Browser;
before(async () => {
  server = await serveStagePage();
  plain = await launchChromium({ webgl: false, args: ['--disable-gpu', '--disable-software-rasterizer'] });
  withWebGL = await launchChromium();
});
after(() => Promise.all([plain?.close(), withWebGL?.close(), server?.close()]));

/** WebGL2 is slow in software, so a test has it only if it asks. */
function onStage(
  name: string,
  body: (stage: StageDriver) => Promise<void>,
  { webgl, ...options }: Setup = DESKTOP,
): void {
  test(name, async () => {
    const stage = await StageDriver.open(webgl ? withWebGL : plain, server, options);
    try {
      await body(stage);
    } finally {
      await stage.close();
    }
  });
}

async function movesOn(stage: StageDriver): Promise<void> {
  const tick = await stage.scrubber.inputValue();
  await stage.page.waitForFunction(
    (before) => document.querySelector<HTMLInputElement>('[type=range]')?.value !== before,
    tick,
  );
}

/** Waits for a second in which the page's worker sets no timer, asks for no frame and sends nothing. */
async function fallsIdle(page: Page): Promise<void> {
  const calls = await page.workers()[0].evaluate(async () => {
    const scope = globalThis as unknown as Record<string, (...given: unknown[]) => unknown>;
    const wait = setTimeout.bind(globalThis);
    let count = 0;
    for (const name of ['requestAnimationFrame', 'setTimeout', 'postMessage']) {
      const original = scope[name].bind(globalThis);
      scope[name] = (...given) => (count++, original(...given));
    }
    for (let tries = 0; tries < 8; tries++) {
      count = 0;
      await new Promise((resolve) => wait(resolve, 1200));
      if (count === 0) break;
    }
    return count;
  });
  assert.equal(calls, 0);
}

describe('time', () => {
  onStage('scrubbing and stepping, either way, give the native hashes', async (stage) => {
    await stage.load(SPARKS);
    await movesOn(stage);
    assert.equal(await stage.scrubTo(30), NATIVE.at30);
    assert.match((await stage.page.locator('.stage-counts').textContent()) ?? '', /^100 particles/);
    assert.equal(await stage.scrubTo(5), NATIVE.at5);
    await stage.scrubTo(30);
    await stage.button('Step forward').click();
    assert.equal(await stage.restsAt(31), NATIVE.at31);
    await stage.page.keyboard.press(',');
    await stage.page.keyboard.press(',');
    assert.equal(await stage.restsAt(29), NATIVE.at29);
    assert.ok((await stage.countPixels(GREEN)) > 500);
  });

  onStage('a paused frame shows at once what a seed, a parameter or an aim does', async (stage) => {
    await stage.load(SPARKS);
    await stage.scrubTo(30);
    await stage.page.getByLabel('Seed', { exact: true }).fill('1');
    await stage.showsHash(NATIVE.at30WithSeed1);
    await stage.button('Undo on the stage').click();
    await stage.page.evaluate(() => window.stage.setParameters({ reach: 0.5, gone: 1, tint: 'of another type' }));
    await stage.showsHash(NATIVE.at30WithHalfReach);
    await stage.page.evaluate(() => window.stage.setParameters({}));
    await stage.drag({ x: 25, y: 13 }, { x: 20, y: 3 });
    await stage.showsHash(NATIVE.at30AimedAt20And3);
  });

  onStage('a loop that was dragged about scrubs back to just what it showed', async (stage) => {
    await stage.load(LOOP);
    await stage.drag({ x: 16, y: 13 }, { x: 10, y: 10 });
    await movesOn(stage);
    await movesOn(stage);
    await stage.button('Pause').click();
    await stage.showsHash('hash');
    const tick = await stage.tick();
    const hash = await stage.restsAt(tick);
    await stage.scrubTo(0);
    assert.equal(await stage.scrubTo(tick), hash);
    await stage.scrubTo(10);
    await stage.button('Let it end').click();
    await stage.scrubber.fill('199');
    await stage.page.getByText('0 particles · 0 emitters').waitFor();
  });

  onStage('it does no work while it is paused, or hidden', async (stage) => {
    await stage.load(LOOP);
    await stage.button('Pause').click();
    await fallsIdle(stage.page);
    await stage.button('Play').click();
    await movesOn(stage);
    await stage.page.evaluate(() => (window.stage.element.hidden = true));
    await fallsIdle(stage.page);
    await stage.page.evaluate(() => (window.stage.element.hidden = false));
    await movesOn(stage);
  });

  onStage(
    'with reduced motion it starts paused, on a frame that shows something',
    async (stage) => {
      await stage.load(SPARKS);
      await stage.showsHash('hash');
      assert.ok((await stage.countPixels(GREEN)) > 500);
      await stage.button('Play').click();
      await movesOn(stage);
    },
    { ...DESKTOP, reducedMotion: 'reduce' },
  );
});

describe('loading', () => {
  onStage('the last good version plays on, and only the last of a burst of edits counts', async (stage) => {
    await stage.load(SPARKS);
    const refused = await stage.tryLoad(SPARKS.replace('pos += vel', 'pos += vell'));
    assert.match(refused.ok ? '' : refused.message, /vell/);
    await movesOn(stage);
    assert.equal(await stage.scrubTo(30), NATIVE.at30);
    const sources = ['0.1', '0.2', '0.5'].map((reach) => SPARKS.replace('reach = 1.0', `reach = ${reach}`));
    const results = await stage.page.evaluate(
      (all) => Promise.all(all.map((source) => window.stage.load(source))),
      sources,
    );
    assert.deepEqual(
      results.map((result) => result.ok || (result.superseded && 'superseded')),
      ['superseded', 'superseded', true],
    );
    await stage.showsHash(NATIVE.at30WithHalfReach);
    assert.deepEqual(await stage.page.evaluate(() => window.stage.loaded.effect?.parameters), [
      { name: 'tint', type: 'color', value: 0x00ff00ff },
      { name: 'reach', type: 'float', value: 0.5 },
    ]);
  });

  onStage('an effect gets the room that it needs, and is told when there is no more', async (stage) => {
    const swarm = (count: number): string =>
      `effect swarm do emitter do\ncount = ${count}\nparticle do lifetime = 9 end\nend end`;
    await stage.load(swarm(50000));
    await stage.scrubTo(2);
    await stage.page.getByText(/^50,000 particles/).waitFor();
    await stage.load(swarm(5000000));
    await stage.page.getByText('The rest are dropped').waitFor();
  });

  onStage(
    'an image is drawn once it is given, and until then is asked for',
    async (stage) => {
      const source = square('image.file = "art/leaf.png"\nfg = :white');
      await stage.load(source);
      await stage.page.getByText('The image leaf.png is missing').waitFor();
      await stage.load(source, {}, { 'leaf.png': [1, 2, 3] });
      await stage.page.getByText('The image leaf.png is damaged').waitFor();
      const png = await stage.page.evaluate(async () => {
        const canvas = new OffscreenCanvas(4, 4);
        Object.assign(canvas.getContext('2d') ?? {}, { fillStyle: '#0f0' });
        canvas.getContext('2d')?.fillRect(0, 0, 4, 4);
        return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
      });
      await stage.load(source, {}, { 'leaf.png': png });
      await stage.scrubTo(3);
      assert.ok((await stage.countPixels(GREEN)) > 5000);
    },
    { ...DESKTOP, webgl: true },
  );

  for (const webgl of [true, false]) {
    const body = async (stage: StageDriver): Promise<void> => {
      await stage.load(square());
      await stage.scrubTo(3);
      assert.ok((await stage.countPixels(GREEN)) > 5000);
      assert.equal(await stage.page.getByText('without WebGL2').count(), webgl ? 0 : 1);
    };
    onStage(`pixels are drawn ${webgl ? 'with' : 'without'} WebGL2`, body, { ...DESKTOP, webgl });
  }
});

describe('arranging', () => {
  onStage('a painted wall stops particles, and undo takes it away', async (stage) => {
    await stage.load(SPARKS);
    await stage.scrubTo(30);
    await stage.button('Walls').click();
    await stage.drag({ x: 18, y: 8 }, { x: 18, y: 18 });
    const walls = fromRuns((await stage.scene()).cells?.walls ?? [], 41 * 27);
    for (let y = 7; y <= 19; y++) assert.equal(walls[y * 41 + 18], +(y >= 8 && y <= 18));
    await stage.page.getByText(/^\d\d particles/).waitFor();
    await stage.page.keyboard.press('Control+z');
    await stage.showsHash(NATIVE.at30);
  });

  onStage('an area, text and the font reach the effect', async (stage) => {
    const reader = (count: string, look: string): string =>
      `effect reader do emitter do\ncount = ${count}\nparticle do\nlifetime = 9\n${look}\nend\nend end`;
    await stage.load(reader('area_size', 'pos = area_cell(index)\nglyph = "█"\nfg = 0x00ff00'));
    await stage.button('Area').click();
    await stage.drag({ x: 3, y: 3 }, { x: 9, y: 3 });
    await stage.scrubTo(0);
    await stage.page.getByText(/^7 particles/).waitFor();
    const solid = await stage.countPixels(GREEN);
    await stage.page.getByLabel('Glyphs').selectOption('ascii');
    await stage.scrubTo(1);
    assert.ok((await stage.countPixels(GREEN)) < solid / 2);

    await stage.button('Text').click();
    await stage.page.getByText('This effect reads no text').waitFor();
    await stage.load(reader('text_size()', 'pos = text_cell(index)'));
    await stage.button('Text').click();
    await stage.page.getByLabel('Text to play on').fill('two words');
    await stage.page.getByText(/^8 particles/).waitFor();
    await stage.drag({ x: 20, y: 6 }, { x: 22, y: 9 }, 41, 13);
    assert.deepEqual((await stage.scene()).wordsAt, { x: 18, y: 9 });
  });

  onStage('the keyboard alone aims, paints and sets the seed and the speed', async (stage) => {
    await stage.load(SPARKS);
    await stage.page.getByRole('application', { name: 'Stage' }).focus();
    const keys = ['ArrowUp', 'Shift+ArrowLeft', 'n', '-', '2', 'Enter', 'Shift+ArrowRight', 'Space'];
    for (const key of keys) await stage.page.keyboard.press(key);
    const { seed, speed, cells } = await stage.scene();
    assert.deepEqual([seed, speed, cells?.origin, cells?.target], [1, 0.5, { x: 15, y: 13 }, { x: 25, y: 12 }]);
    assert.deepEqual([...fromRuns(cells?.walls ?? [], 41 * 27).subarray(10 * 41 + 19, 10 * 41 + 23)], [0, 1, 1, 0]);
    await stage.button('Play').waitFor();
  });

  onStage(
    'on a phone every control fits, and a finger aims and presses a script’s keys',
    async (stage) => {
      await stage.load(LOOP);
      await stage.button('Stage options').tap();
      await stage.button('Next seed').tap();
      for (const control of await stage.page.locator('.stage-bar :is(button, input, select):visible').all()) {
        const box = await control.boundingBox();
        assert.ok(
          box && box.x >= 0 && box.x + box.width <= 390 && Math.min(box.width, box.height) >= 36,
          JSON.stringify(box),
        );
      }
      const touch = await stage.page.context().newCDPSession(stage.page);
      for (const [type, cell] of [
        ['touchStart', { x: 16, y: 13 }],
        ['touchMove', { x: 5, y: 22 }],
      ] as const) {
        const [x, y] = await stage.placeOf(cell);
        await touch.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
      }
      await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await stage.button('Origin at 5, 22').waitFor();
      assert.equal((await stage.scene()).seed, 1);

      await stage.load(GAME);
      await stage.button('Key space').tap();
      await stage.page.getByText('jump <b>').waitFor();
    },
    PHONE,
  );
});

describe('scripts', () => {
  onStage('a script gets the mouse and the keys, and plays back with the same', async (stage) => {
    await stage.load(GAME);
    await stage.page.mouse.click(...(await stage.placeOf({ x: 600, y: 150 }, 800, 600)));
    await stage.page.keyboard.down('ArrowRight');
    await stage.page.keyboard.press('Space');
    await stage.page
      .getByText('click true true\njump <b>')
      .or(stage.page.getByText('jump <b>\nclick true true'))
      .waitFor();
    await stage.page.keyboard.up('ArrowRight');
    await stage.page.keyboard.press('Tab');
    await stage.button('Pause').click();
    await stage.showsHash('hash');
    const tick = await stage.tick();
    const hash = await stage.restsAt(tick);
    assert.notEqual(await stage.scrubTo(0), hash);
    assert.equal(await stage.scrubTo(tick), hash);
    assert.ok((await stage.countPixels(GREEN)) > 4000);
  });

  onStage('a runaway is stopped, with its line, and a mended script plays', async (stage) => {
    for (const hook of ['main()', 'on_tick(dt :: float)']) {
      await stage.tryLoad(`@n = 0\ndef ${hook} do\n  while true do @n += 1 end\nend`);
      await stage.page.getByRole('alert').getByText('The script was stopped').waitFor();
      await stage.button('Show line 3').waitFor();
      await stage.load(GAME);
      await movesOn(stage);
      assert.equal(await stage.page.getByRole('alert').textContent(), '');
    }
  });

  onStage('a worker that hangs is ended, and another takes over', async (stage) => {
    await stage.load(SPARKS);
    await stage.page.workers()[0].evaluate('void setTimeout(() => { for (;;); })');
    await stage.page.getByText('without a break, so it was stopped').waitFor();
    await stage.button('Run again').click();
    await movesOn(stage);
    assert.equal(await stage.scrubTo(30), NATIVE.at30);
  });
});

describe('recordings', () => {
  const recording = (name: string): Buffer => readFileSync(path.join(ROOT, `tests/compat/data/${name}.moterec`));
  // Each was made by a native release, which printed this hash at its end.
  const samples = [
    ['library', 441, 'b98c6927e6945e28'],
    ['game', 184, '5306b12168dd0a0b'],
    ['kill_cam', 47, '67d3408ec7a494c7'],
  ] as const;

  onStage('those made natively replay to their hashes', async (stage) => {
    for (const [name, last, hash] of samples) {
      assert.ok((await stage.replay(recording(name))).ok);
      await stage.page.locator('.stage-tick', { hasText: `/${last}` }).waitFor();
      assert.equal(await stage.scrubTo(last), hash);
      await stage.page.getByText('Every hash matches').waitFor();
      assert.notEqual(await stage.scrubTo(3), hash);
      assert.equal(await stage.scrubTo(last), hash);
    }
  });

  onStage('one that met a corrected rule says so, and does not claim to match', async (stage) => {
    assert.ok((await stage.replay(recording('shots'))).ok);
    await stage.page.locator('.stage-notes', { hasText: /line/ }).waitFor();
    assert.equal(await stage.page.getByText('Every hash matches').count(), 0);
  });

  onStage('a damaged one gets a clear message, and the effect plays on', async (stage) => {
    await stage.load(SPARKS);
    const whole = recording('library');
    const flipped = Buffer.from(whole).fill(whole[900] ^ 1, 900, 901);
    for (const bytes of [flipped, whole.subarray(0, 2000), Buffer.from('not a recording'), Buffer.alloc(0)]) {
      const result = await stage.replay(bytes);
      assert.match(
        result.ok ? '' : result.message,
        /^fight\.moterec cannot be replayed\. .*(damaged|cut short|not a .*recording)/,
      );
    }
    assert.equal(await stage.scrubTo(30), NATIVE.at30);
    assert.ok((await stage.replay(whole)).ok);
    await stage.button('Close recording').click();
    await stage.button('Walls').waitFor();
  });
});

describe('GIFs', () => {
  async function gifOf(stage: StageDriver): Promise<ReturnType<typeof decompressFrames>> {
    const bytes = await stage.page.evaluate(async () => [
      ...new Uint8Array(await (await window.stage.exportGif()).arrayBuffer()),
    ]);
    return decompressFrames(parseGIF(new Uint8Array(bytes).buffer), true);
  }

  onStage('one holds a whole run in real time, in its colours', async (stage) => {
    await stage.load(SPARKS);
    const frames = await gifOf(stage);
    assert.deepEqual(
      frames.map((frame) => frame.delay),
      [...new Array<number>(frames.length - 1).fill(50), 550],
    );
    assert.equal(frames.length, NATIVE.ticks + 1, 'it rests on an empty frame');
    const { pixels, colorTable } = frames[20];
    assert.ok(pixels.filter((index) => colorTable[index].join() === GREEN.join()).length > 100);

    await stage.load(square().replace('600', '61'));
    const quick = await gifOf(stage);
    assert.ok(quick.every((frame) => frame.delay >= 20));
    assert.ok(Math.abs(quick.reduce((sum, frame) => sum + frame.delay, 0) - 1530) < 40);
    assert.ok(quick[0].dims.width < 400, 'it is cropped to the effect');
  });

  onStage('one can be cancelled, and with nothing playing there is a message', async (stage) => {
    await assert.rejects(gifOf(stage), /Nothing is playing/);
    await stage.load(library('campfire'));
    const outcome = await stage.page.evaluate(() => {
      const stop = new AbortController();
      return window.stage.exportGif({ signal: stop.signal, onProgress: () => stop.abort() }).then(
        () => 'made',
        (error: Error) => error.name,
      );
    });
    assert.equal(outcome, 'AbortError');
    await movesOn(stage);
  });
});

describe('thumbnails', () => {
  const names = (page: Page): Promise<string[]> =>
    page.evaluate(async () => (await window.thumbnails.catalogue()).map((effect) => effect.name));

  onStage(
    'every effect has one that shows something, and with reduced motion they rest',
    async ({ page }) => {
      const effects = await names(page);
      assert.ok(effects.length > 140);
      await page.evaluate((all) => window.showCards(all), effects);
      await page.waitForFunction(
        (count) => document.querySelectorAll('[data-drawn]').length === count,
        effects.length,
        { timeout: 120_000 },
      );
      await fallsIdle(page);
      const dark = await page.evaluate(() =>
        [...document.querySelectorAll('canvas')].flatMap((canvas) => {
          const context = new OffscreenCanvas(160, 120).getContext('2d');
          context?.drawImage(canvas, 0, 0, 160, 120);
          const bright =
            context?.getImageData(0, 0, 160, 120).data.filter((level, at) => at % 4 < 3 && level > 60).length ?? 0;
          return bright < 60 ? [canvas.parentElement?.dataset.effect] : [];
        }),
      );
      assert.deepEqual(dark, []);
    },
    { viewport: { width: 2200, height: 2400 }, reducedMotion: 'reduce' },
  );

  onStage(
    'only those in view are made, and they move until they are hidden',
    async ({ page }) => {
      await page.evaluate(
        (all) => window.showCards(all),
        [...new Set(['campfire', 'burning', ...(await names(page))])],
      );
      for (const effect of ['campfire', 'burning']) {
        const card = page.locator(`[data-effect=${effect}][data-drawn]`);
        const pictures = new Set<string>();
        for (let tries = 0; tries < 30 && pictures.size < 4; tries++) {
          pictures.add((await card.screenshot({ animations: 'disabled' })).toString('base64'));
        }
        assert.equal(pictures.size, 4, effect);
      }
      assert.ok((await page.locator('.thumbnail canvas').count()) <= 20);
      await page.evaluate(() => (document.body.hidden = true));
      await fallsIdle(page);
    },
    { ...DESKTOP, webgl: true },
  );
});
