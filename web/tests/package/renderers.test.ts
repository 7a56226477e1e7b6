// Each way of drawing, in Chromium, against the engine's own rasteriser or exact colours.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { onPage } from './site.js';

test('WebGL2 and Pixi draw what the rasteriser does: blends, ribbons, images and glyphs', () =>
  onPage('own/', async (page) => {
    const results = await page.evaluate(async () => {
      const { loadMote, PixelRenderer, WebGLRenderer } = await import('mote-particles');
      const { MoteContainer } = await import('mote-particles/pixi');
      const { Application } = await import('pixi.js');
      const [width, height, background] = [256, 256, '#304050'];
      const [byGl, byHand, copy] = [0, 1, 2].map(() => new OffscreenCanvas(width, height));
      const [gl, rasteriser] = [new WebGLRenderer(byGl), new PixelRenderer(byHand)];
      const app = new Application();
      await app.init({ width, height, background, autoStart: false });
      const container = app.stage.addChild(new MoteContainer());
      const context = copy.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
      const pixelsOf = (canvas: CanvasImageSource): Uint8ClampedArray => {
        context.drawImage(canvas, 0, 0);
        return context.getImageData(0, 0, width, height).data;
      };
      const distance = (a: Uint8ClampedArray, b: Uint8ClampedArray): number =>
        a.reduce((sum, each, i) => sum + Math.abs(each - b[i]), 0);

      const world = (await loadMote()).createWorld();
      rasteriser.render(world, { background });
      const empty = pixelsOf(byHand);
      await world.loadUrl('/demo/demo.mote');
      world.loadLibrary(['frost_nova', 'blessing']);
      const errors: Record<string, number> = {};
      for (const [name, ticks, scale] of [
        ['torch', 30, 1],
        ['rocket', 10, 1],
        ['blessing', 40, 1],
        ['frost_nova', 12, 16],
        ['frost_nova', 12, 12],
      ] as const) {
        world.killAll();
        const origin = { x: Math.floor(128 / scale), y: Math.floor(160 / scale) };
        world.play(name, { origin, target: { x: origin.x + 6, y: origin.y - 60 / scale } }).prewarm(ticks);
        const view = { scale, background, camera: { x: 1, y: 1 } };
        rasteriser.render(world, view);
        const wanted = pixelsOf(byHand);
        gl.render(world, view);
        errors[`${name} at ${scale} by WebGL`] = distance(pixelsOf(byGl), wanted) / distance(empty, wanted);
        container.draw(world, view);
        app.render();
        errors[`${name} at ${scale} by Pixi`] = distance(pixelsOf(app.canvas), wanted) / distance(empty, wanted);
      }
      container.destroy();
      app.render();
      return { errors, images: world.images(), left: distance(pixelsOf(app.canvas), empty) };
    });
    for (const [what, error] of Object.entries(results.errors)) assert.ok(error < 0.15, `${what} is off by ${error}`);
    assert.ok(results.images.length > 0 && results.images.every(({ width }) => width > 0));
    assert.equal(results.left, 0);
  }));

test("WebGL2 draws sprites, draws over a game's context, and outlives a lost one", () =>
  onPage('own/', async (page) => {
    const seen = await page.evaluate(async () => {
      const { loadMote, WebGLRenderer } = await import('mote-particles');
      const world = (await loadMote()).createWorld();
      const particle = 'particle do\n shape = :sprite\n sprite = 1\n size = 4.0\n fg = :white\n end';
      world.loadSource('a.mote', `effect tile() do\n space = :pixels\n emitter do\n ${particle}\n end\n end`);
      world.play('tile', { origin: { x: 8, y: 8 } });
      world.step();
      const image = new ImageData(Uint8ClampedArray.of(255, 0, 0, 255, 0, 255, 0, 255), 2, 1);
      const sprites = { image, columns: 2, rows: 1, pixelArt: true };
      const contextOf = (canvas: OffscreenCanvas) => canvas.getContext('webgl2') as WebGL2RenderingContext;
      const middleAndCorner = (gl: WebGL2RenderingContext): string[] =>
        [8, 0].map((at) => {
          const pixel = new Uint8Array(4);
          gl.readPixels(at, at, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
          return pixel.join();
        });

      const games = contextOf(new OffscreenCanvas(16, 16));
      games.clearColor(0, 0, 1, 1);
      games.clear(games.COLOR_BUFFER_BIT);
      new WebGLRenderer(games, { sprites }).render(world);
      const over = middleAndCorner(games);

      const canvas = new OffscreenCanvas(16, 16);
      const renderer = new WebGLRenderer(canvas, { sprites });
      renderer.render(world);
      const loser = contextOf(canvas).getExtension('WEBGL_lose_context');
      const heard = (name: string) => new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
      await Promise.all([heard('webglcontextlost'), loser?.loseContext()]);
      renderer.render(world);
      await Promise.all([heard('webglcontextrestored'), loser?.restoreContext()]);
      renderer.render(world);
      return { over, restored: middleAndCorner(contextOf(canvas)) };
    });
    assert.deepEqual(seen, { over: ['0,255,0,255', '0,0,255,255'], restored: ['0,255,0,255', '0,0,0,0'] });
  }));

test('cells are painted in their colours, lines join, and a change is painted over', () =>
  onPage('own/', async (page) => {
    const seen = await page.evaluate(async () => {
      const { CellRenderer, loadMote } = await import('mote-particles');
      const canvas = new OffscreenCanvas(1, 1);
      const renderer = new CellRenderer(canvas, { cellWidth: 3, cellHeight: 4 });
      const buffer = (await loadMote()).createCellBuffer(3, 2);
      const picture = (): string[] => {
        renderer.render(buffer);
        const rowOf = (y: number) => canvas.getContext('2d')?.getImageData(0, y, canvas.width, 1).data ?? [];
        const mark = (row: ArrayLike<number>, x: number): string =>
          row[4 * x] === 255 ? '#' : row[4 * x + 2] === 255 ? '.' : '?';
        return Array.from({ length: canvas.height }, (_, y) =>
          Array.from({ length: canvas.width }, (__, x) => mark(rowOf(y), x)).join(''),
        );
      };
      buffer.fill('A', 'red', 'blue');
      const letters = picture().join('');
      [...'┌─▄└┐ '].forEach((glyph, i) => buffer.set(i % 3, Math.floor(i / 3), glyph));
      return { letters, lines: picture() };
    });
    assert.match(seen.letters, /[#?]/);
    assert.deepEqual(seen.lines, [
      '.........',
      '.#####...',
      '.#....###',
      '.#....###',
      '.#.......',
      '.####....',
      '....#....',
      '....#....',
    ]);
  }));

test('rot.js gets back what the game drew, also when that changed under an effect', () =>
  onPage('own/', async (page) => {
    const seen = await page.evaluate(async () => {
      const { loadMote } = await import('mote-particles');
      const { RotRenderer } = await import('mote-particles/rot');
      const { Display } = await import('rot-js');
      const world = (await loadMote()).createWorld();
      const particle = 'particle do\n pos.x += index\n lifetime = 9\n glyph = "*"\n fg = :red\n layer = -1\n end';
      world.loadSource('a.mote', `effect row() do\n emitter do\n count = 5\n ${particle}\n end\n end`);
      const display = new Display({ width: 5, height: 1 });
      const renderer = new RotRenderer(display);
      const frame = (): string[] => {
        renderer.render(world, { camera: { x: 10, y: 0 }, isActor: (x) => x === 3 });
        return [0, 1, 2, 3, 4].map((x) => display._data[`${x},0`].slice(2).join(' '));
      };
      [...'abc@'].forEach((glyph, x) => display.draw(x, 0, glyph, 'hsl(0 0% 50%)', '#123'));
      world.play('row', { origin: { x: 10, y: 0 } });
      world.step();
      const covered = frame();
      display.draw(1, 0, 'B', 'lime', 'navy');
      display.drawOver(2, 0, 'C', null, null);
      const stillCovered = frame();
      world.killAll();
      const restored = frame();

      const tiles = new Display({
        width: 1,
        height: 1,
        layout: 'tile',
        tileSet: document.createElement('canvas'),
        tileMap: { '.': [0, 0] },
      });
      tiles.draw(0, 0, '.', null, null);
      world.play('row');
      world.step();
      new RotRenderer(tiles).render(world);
      return { covered, stillCovered, restored, tile: tiles._data['0,0'][2] };
    });
    const [star, actor] = ['* rgb(255,0,0)', '@ hsl(0 0% 50%) #123'];
    assert.deepEqual(seen, {
      covered: [`${star} #123`, `${star} #123`, `${star} #123`, actor, `${star} #000`],
      stillCovered: [`${star} #123`, `${star} navy`, `${star} #123`, actor, `${star} #000`],
      restored: ['a hsl(0 0% 50%) #123', 'B lime navy', 'C hsl(0 0% 50%) #123', actor, ' #ccc #000'],
      tile: '.',
    });
  }));
