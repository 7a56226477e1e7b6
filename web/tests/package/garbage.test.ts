// Chromium's heap profiler counts what frames allocate, collected or not, once their code is optimised.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { onPage } from './site.js';

const WARM_UP_FRAMES = 4000;
const FRAMES = 2000;
const MOST_ROUNDS = 12;

/** The smallest object takes 12 bytes, so this is less than one in six frames: the cost of measuring. */
const MOST_BYTES_A_FRAME = 2;

interface Sampled {
  selfSize: number;
  callFrame: { functionName: string };
  children: Sampled[];
}
const flatten = (node: Sampled): Sampled[] => [node, ...node.children.flatMap(flatten)];

type Frames = Record<string, () => void>;

async function makeFrames(): Promise<Frames> {
  const { CellRenderer, loadMote, PixelRenderer, WebGLRenderer } = await import('mote-particles');
  const { RotRenderer } = await import('mote-particles/rot');
  const { MoteContainer } = await import('mote-particles/pixi');
  const { Display } = await import('rot-js');
  const mote = await loadMote();
  const world = mote.createWorld({ interpolate: true });
  world.loadSource(
    'a.mote',
    `effect busy(tint :: color = :red, pace = 0.5) do
       tick_rate = 60
       emitter do
         lifetime = forever
         particle do
           lifetime = 4
           glyph = "*"
           fg = tint
           light.color = :white
           light.radius = 1.5
           signal :born, rand()
           each do pos.x += pace end
         end
       end
     end`,
  );
  world.setWalls({ width: 4, height: 4, cells: new Uint8Array(16) });
  const place = { x: 1.5, y: 1.25 };
  const instance = world.play('busy', { origin: place });
  instance.prewarm(10);
  const pose = { rotation: 0.1, scale: 1.5, tint: 'pink' };
  const key = { type: 'key', key: 'left', down: true } as const;
  const area = { x: 0, y: 0, width: 4, height: 4 };
  const view = { scale: 4, camera: { x: -0.5, y: -0.5 }, background: '#102030', instance };
  const [buffer, light, visit] = [mote.createCellBuffer(4, 4), new Float32Array(48), () => undefined];
  const canvas = (): OffscreenCanvas => new OffscreenCanvas(16, 16);
  const [gl, pixels, cells] = [
    new WebGLRenderer(canvas()),
    new PixelRenderer(canvas()),
    new CellRenderer(canvas(), { cellWidth: 4 }),
  ];
  const [rot, container, idle] = [
    new RotRenderer(new Display({ width: 4, height: 4 })),
    new MoteContainer(),
    mote.createWorld(),
  ];
  const kept: unknown[] = [];
  let shade = 0;
  return {
    simulating() {
      instance.glide(place, place, 1 / 60);
      instance.setPose(pose);
      instance.setParameter('tint', 'gold');
      instance.setParameter('pace', 0.25);
      world.sendInput(key);
      world.advance(1 / 60);
      while (instance.playing && world.pollEvent());
    },
    cells() {
      buffer.fill('.', 'gray', ++shade & 255);
      world.drawCells(buffer);
      world.listCells(area, visit);
      world.drawLight(area, light);
      cells.render(buffer);
    },
    WebGL2: () => gl.render(world, view),
    pixels: () => pixels.render(world, view),
    Pixi: () => container.draw(world, view),
    'rot.js, while nothing changes': () => rot.render(idle),
    control: () => void (kept[0] = { x: shade }),
  };
}

async function bytesOfAFrame(
  page: Page,
  run: (count: number) => Promise<void>,
): Promise<{ bytes: number; from: string }> {
  const session = await page.context().newCDPSession(page);
  await run(WARM_UP_FRAMES);
  const collectedToo = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  await session.send('HeapProfiler.startSampling', { samplingInterval: 64, ...collectedToo });
  await run(FRAMES);
  const { profile } = await session.send('HeapProfiler.stopSampling');
  await session.detach();
  const loops = flatten(profile.head).filter(({ callFrame }) => callFrame.functionName === 'repeat');
  const nodes = loops.flatMap(flatten).filter(({ selfSize }) => selfSize > 0);
  const from = nodes.map(({ callFrame, selfSize }) => `${callFrame.functionName} ${selfSize}`).join(', ');
  return { bytes: nodes.reduce((sum, { selfSize }) => sum + selfSize, 0) / FRAMES, from };
}

test('a frame makes no garbage', (context) =>
  onPage('own/', async (page) => {
    const frames = await page.evaluateHandle(makeFrames);
    for (const name of await frames.evaluate((all) => Object.keys(all))) {
      const run = (count: number): Promise<void> =>
        frames.evaluate(
          function repeat(all, [which, times]) {
            for (let i = 0; i < times; i++) all[which]();
          },
          [name, count] as const,
        );
      await context.test(name, async (each) => {
        let { bytes, from } = await bytesOfAFrame(page, run);
        if (name === 'control') return assert.ok(bytes >= 10, `an object in each frame was measured as ${bytes} bytes`);
        // The optimiser works on another thread, and takes longer on a busy machine.
        for (let round = 1; round < MOST_ROUNDS && bytes > MOST_BYTES_A_FRAME; round++) {
          ({ bytes, from } = await bytesOfAFrame(page, run));
        }
        each.diagnostic(`${bytes.toFixed(2)} bytes a frame`);
        assert.ok(bytes <= MOST_BYTES_A_FRAME, `${bytes} bytes a frame, from ${from}`);
      });
    }
  }));
