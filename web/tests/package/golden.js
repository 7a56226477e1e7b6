// What tests/golden/print_hashes.cpp prints, through the package. Plain JavaScript, so that it runs on an installed one.
import { readFileSync } from 'node:fs';
import path from 'node:path';

/** @import { Instance, Mote, World, WorldOptions } from 'mote-particles' */

const SIDE = 41;
const cells = (/** @type {string} */ text) =>
  text.split(' ').map((pair) => ({ x: parseInt(pair), y: Number(pair.split(',')[1]) }));
const PATH = cells('16,20 17,19 18,19 19,19 20,18 21,17 22,17 23,17 24,16');
const AREA = cells('24,16 25,16 23,16 24,17 24,18 22,15');
const TEXT = Array.from({ length: 30 }, (_, i) => {
  return { x: 10 + (i % 10), y: 19 + Math.floor(i / 10), glyph: 65 + i, fg: [200, 180, 40], bg: [0, 0, 90, 128] };
});

const line = (/** @type {string} */ name, /** @type {bigint} */ hash) =>
  `${name} ${hash.toString(16).padStart(16, '0')}\n`;

/**
 * @param {World} world
 * @param {Instance} [instance]
 */
function hashOfTicks(world, instance) {
  let hash = 0n;
  for (let tick = 0; tick < 60; tick++) {
    if (tick === 40) instance?.stop();
    world.step();
    hash = BigInt.asUintN(64, (hash ^ world.hash()) * 0x100000001b3n);
  }
  instance?.kill();
  return hash;
}

/** @param {World} world */
function libraryLines(world) {
  const pillars = Uint8Array.from({ length: SIDE * SIDE }, (_, i) => (i % 37 === 0 ? 1 : 0));
  world.loadLibrary();
  let lines = '';
  for (const { name, inPixels, takesText, takesPath, takesArea } of world.effects()) {
    const unit = inPixels ? 8 : 1;
    world.setBounds({ x: 0, y: 0, width: SIDE * unit, height: SIDE * unit });
    world.setWalls(inPixels ? undefined : { width: SIDE, height: SIDE, cells: pillars });
    const [origin, target] = [
      { x: 15 * unit, y: 20 * unit },
      { x: 24 * unit, y: 16 * unit },
    ];
    const options = { origin, target, seed: 7, text: takesText ? TEXT : [] };
    lines += line(name, hashOfTicks(world, world.play(name, options)));
    if (takesPath) lines += line(`${name} path`, hashOfTicks(world, world.play(name, { ...options, path: PATH })));
    if (takesArea) lines += line(`${name} area`, hashOfTicks(world, world.play(name, { ...options, area: AREA })));
  }
  return lines;
}

/**
 * The hashes of the library, and then of the scripts and recordings that hashes.txt names.
 * @param {Mote} mote
 * @param {string} checkout
 * @param {WorldOptions} [options]
 */
export function goldenHashes(mote, checkout, options) {
  const reader = (/** @type {string} */ file) => readFileSync(path.join(checkout, file));
  let lines = libraryLines(mote.createWorld(options));
  for (const [file] of reader('tests/golden/hashes.txt')
    .toString()
    .matchAll(/^\S+\.mote(rec)?(?= )/gm)) {
    const world = mote.createWorld({ ...options, reader });
    if (file.endsWith('.moterec')) {
      world.replay(reader(file));
      world.seek(Infinity);
      lines += line(file, world.hash());
    } else {
      world.loadFile(file);
      lines += line(file, hashOfTicks(world));
    }
    world.dispose();
  }
  return lines;
}
