import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { WorldEvent } from 'mote-particles';
import { failure, mote, shown, steps, worldWith } from './engine.js';

test('parameters of every type go in and come back', () => {
  const world = worldWith(`
    effect all(i = 1, f = 0.1, b = false, c :: color = :red, v = vec2(0.1, 2), a = :one, t = "t",
               is :: []int = [1], fs :: []float = [0.3], cs :: []color = [:red, :blue]) do
      emitter do particle do glyph = t end end
    end`);
  const given = {
    i: -7,
    f: 3,
    b: true,
    c: [1, 2, 3],
    v: { x: 0.7, y: -1 },
    a: 'stop',
    t: 'é█',
    is: [4, 5],
    fs: 0.2,
    cs: ['#f00', 255],
  };
  const instance = world.play('all', { parameters: given });
  const read = Object.fromEntries(Object.keys(given).map((name) => [name, instance.getParameter(name)]));
  assert.deepEqual(read, { ...given, c: '#010203ff', fs: [0.2], cs: ['#ff0000ff', '#0000ffff'] });
  instance.setParameter('c', 'rgba(10, 20, 30, 0.5)');
  assert.equal(instance.getParameter('c'), '#0a141e80');
  assert.equal(instance.getParameter('none'), undefined);
  const defaults = Object.fromEntries(world.parameters('all').map((each) => [each.name, each.default]));
  assert.deepEqual(world.play('all', { parameters: defaults }).getParameter('v'), { x: 0.1, y: 2 });
});

test('colours are read in the ways of the web', () => {
  for (const color of [
    'Orange',
    '#FFA500',
    '#ffa500ff',
    'rgb(255,165,0)',
    'rgb(255 165 0 / 100%)',
    0xffa500,
    [255, 165, 0],
  ]) {
    assert.deepEqual(mote.parseColor(color), [255, 165, 0, 255], String(color));
  }
  for (const color of ['ornage', '#12', 0xffa500ff, -1, 0.5, [256, 0, 0], [1, 2], 'red\0']) {
    failure('bad-argument', /colour/, () => mote.parseColor(color));
  }
});

test('a wrong call says what is wrong, and changes nothing', () => {
  const world = worldWith();
  const wrong = (options: unknown) => () => world.play('dot', options as object);
  failure('unknown-name', /dto/, () => world.play('dto'));
  failure('unknown-name', /lief/, wrong({ parameters: { lief: 1 } }));
  failure('wrong-type', /life/, wrong({ parameters: { life: 1.5 } }));
  failure('wrong-type', /null/, wrong({ parameters: { life: null } }));
  failure('bad-argument', /orign.*origin/, wrong({ orign: { x: 0, y: 0 } }));
  failure('bad-argument', /\{ x, y \}/, wrong({ origin: [1, 2] }));
  failure('bad-argument', /./, wrong({ origin: { x: NaN, y: 0 } }));
  failure('bad-argument', /whole number/, wrong({ area: [{ x: 2 ** 32, y: 0 }] }));
  failure('bad-argument', /seed/, wrong({ seed: -1 }));
  failure('bad-argument', /NUL/, () => world.play('dot\0'));
  failure('bad-argument', /./, () => world.advance(NaN));
  failure('bad-argument', /particles/, () => mote.createWorld({ particles: 2 ** 32 + 5 }));
  failure('bad-argument', /options/, () => mote.createWorld({ catchUpSeconds: 100 }));
  failure('bad-argument', /instance/, () => world.drawVertices({ instance: worldWith().play('dot') }));
  assert.equal(world.counts().instances, 0);
});

test('an instance is steered, and is harmless once it has ended', () => {
  const world = worldWith();
  const dot = world.play('dot', { origin: { x: 1, y: 2 } });
  const moves: [() => void, string][] = [
    [() => undefined, '1,2 x'],
    [() => dot.move({ x: 5, y: 2 }), '5,2 x'],
    [() => dot.teleport({ x: 7, y: 3 }), '7,3 x'],
    [() => dot.glide({ x: 11, y: 3 }, { x: 11, y: 3 }, 0.1), '9,3 x'],
    [() => dot.setParameter('mark', 'o'), '11,3 o'],
  ];
  for (const [move, expected] of moves) {
    move();
    world.step();
    assert.deepEqual(shown(world), [expected]);
  }
  assert.equal(dot.effect()?.name, 'dot');
  dot.kill();
  for (const [move] of moves) move();
  dot.stop();
  assert.deepEqual([dot.playing, dot.effect(), dot.box(), shown(world)], [false, undefined, undefined, []]);
});

test('pose, time scale and prewarming apply to one instance', () => {
  const world = worldWith();
  const [turned, paused] = [world.play('walker'), world.play('walker', { origin: { x: 0, y: 9 } })];
  assert.ok(turned.prewarm(3));
  turned.setPose({ rotation: Math.PI / 2, scale: 2 });
  paused.setTimeScale(0);
  world.step();
  assert.deepEqual(shown(world), ['0,8 >']);
  const { min, max } = turned.box() ?? assert.fail();
  assert.ok(min.y < 8 && max.y > 8);
  world.killAll();
  assert.equal(world.counts().instances, 0);
});

test('events come with the instance that was played, and its tag', () => {
  const world = worldWith();
  const tag = { owner: 'orc' };
  const dot = world.play('dot', { origin: { x: 3.25, y: 4 }, parameters: { life: 2 }, reportCells: true, tag });
  steps(world, 5);
  world.play('walker'); // It may take the place of the one that has ended.
  const events = world.takeEvents();
  assert.deepEqual(
    events.map(({ kind }) => kind),
    ['signal', 'reached', 'finished'],
  );
  assert.ok(events.every(({ instance }) => instance === dot && instance.tag === tag));
  const { name, value, position, cell, tick } = events[0];
  assert.deepEqual([name, value, position, cell, tick], ['born', 2.5, { x: 3.25, y: 4 }, { x: 3, y: 4 }, 0]);
  assert.equal(world.pollEvent(), undefined);
});

test('tags outlast many plays, in a world that is seldom polled', () => {
  const world = worldWith(undefined, { events: 8, instances: 2 });
  for (let tag = 0; tag < 100; tag++) {
    world.play('dot', { parameters: { life: 1 }, tag: `tag ${tag}` });
    steps(world, 3);
    if (tag % 7 === 6) assert.ok(world.takeEvents().every(({ instance }) => typeof instance.tag === 'string'));
  }
});

test("walls and sight follow the game's arrays", () => {
  const world = worldWith();
  const walls = new Uint8Array(10);
  world.setWalls({ width: 10, height: 1, cells: walls });
  world.play('walker');
  walls[3] = 1;
  steps(world, 5);
  assert.deepEqual(shown(world), ['2,0 >']);

  const hidden = new Uint8Array(20);
  world.setSight({ width: 10, height: 1, cells: hidden.subarray(1), cellStride: 2, inverted: true });
  assert.deepEqual(shown(world), ['2,0 >']);
  hidden[5] = 1;
  assert.deepEqual(shown(world), []);
  failure('bad-argument', /needs 40 bytes/, () => world.setSight({ width: 10, height: 4, cells: hidden }));
  assert.deepEqual([...(world.map().sight?.cells ?? [])], [1, 1, 0, 1, 1, 1, 1, 1, 1, 1]);

  world.setSight(undefined);
  world.setWalls({ width: 2, height: 2, cells: (x, y) => x > y, openCorners: true });
  world.setBounds({ x: -1, y: 0, width: 5, height: 6 });
  assert.deepEqual(world.map(), {
    bounds: { x: -1, y: 0, width: 5, height: 6 },
    walls: { width: 2, height: 2, cells: Uint8Array.of(0, 1, 0, 0), openCorners: true },
    sight: undefined,
  });
});

test('skipping tells every event, and meets a wall that is raised on hearing one', () => {
  const world = worldWith();
  const walls = new Uint8Array(10);
  world.setWalls({ width: 10, height: 1, cells: walls });
  const events: WorldEvent[] = [];
  const ended = world.play('walker', { reportCells: true }).skip((event) => {
    events.push(event);
    walls[4] = 1;
    failure('not-now', /callback/, () => world.step());
  });
  assert.ok(ended);
  assert.deepEqual(
    events.flatMap(({ kind, cell }) => (kind === 'reached' ? cell.x : [])),
    [1, 2, 3],
  );
  assert.equal(
    world.play('dot').skip(() => undefined, 5),
    false,
  );
  assert.throws(() => world.play('walker').skip(() => assert.fail('mine')), /mine/);
});

test('time and what did not fit are counted', () => {
  const world = worldWith(undefined, { particles: 100 });
  assert.equal(world.progress().nextTick, undefined);
  world.play('spray', { parameters: { many: 130 } });
  world.advance(0.2);
  assert.equal(world.progress().seconds, 0.2);
  assert.deepEqual(
    [world.counts().particles, world.counts().droppedParticles, world.progress().dropped],
    [100, 30, 30],
  );
  assert.deepEqual(world.digest(), { hash: world.hash(), drawn: 100, inCells: false, inPixels: true });
});

test('an instance that overspends is killed, with an event of that kind', () => {
  const world = worldWith(undefined, { work: 1000 });
  world.play('spray', { parameters: { many: 10000 } });
  world.step();
  assert.deepEqual(world.takeEvents().map(({ kind, name }) => `${kind} ${name}`)[0], 'overspent spray');
});

test('a snapshot puts back particles, instances and their tags', () => {
  const world = worldWith();
  const walker = world.play('walker', { tag: 'kept' });
  steps(world, 2);
  const [snapshot, hash] = [world.takeSnapshot(), world.hash()];
  for (let round = 0; round < 2; round++) {
    steps(world, 20);
    assert.equal(world.pollEvent()?.instance, walker);
    snapshot.restore();
    assert.deepEqual([world.hash(), walker.playing], [hash, true]);
  }
  const undone = world.play('dot');
  snapshot.restore();
  const redone = world.play('dot'); // It has the same handle.
  undone.kill();
  assert.deepEqual([undone.playing, redone.playing], [false, true]);
  snapshot.dispose();
  snapshot.dispose();
  failure('stale-handle', /snapshot/, () => snapshot.restore());
});

test('a recording replays, seeks and gives way to the world again', () => {
  const world = worldWith(undefined, { recordingBytes: 1 << 20, recordLater: true });
  failure('not-now', /record/, () => world.recording());
  world.startRecording();
  world.play('walker', { tag: 42 });
  steps(world, 4);
  const middle = world.hash();
  steps(world, 8);
  const { bytes, complete } = world.recording();
  assert.ok(complete);

  const viewer = worldWith();
  const own = viewer.play('dot', { tag: 'own' });
  failure('recording-damaged', /./, () => viewer.replay(bytes.subarray(0, 20)));
  viewer.replay(bytes);
  while (viewer.advance(0.1));
  assert.deepEqual(
    viewer.takeEvents().map(({ instance }) => instance.tag),
    [42],
  );
  viewer.seek(4);
  assert.deepEqual([viewer.hash(), viewer.replayNotice()], [middle, undefined]);
  assert.equal(own.playing, false);
  failure('not-now', /replay/, () => viewer.play('dot'));
  viewer.endReplay();
  viewer.step();
  assert.equal(viewer.pollEvent()?.instance, own);
  assert.ok(own.playing);
});
