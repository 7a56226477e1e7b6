// What the tests in Node share.
import assert from 'node:assert/strict';
import path from 'node:path';
import { loadMote, MoteError, type ErrorCode, type World, type WorldOptions } from 'mote-particles';
import { WASM } from '../../package/tools/bundle.js';

export const mote = await loadMote({ wasm: path.relative('.', WASM) });

/** `dot` stands still for `life` ticks, `walker` goes right until a wall stops it, and `spray` is many pixels. */
export const SOURCE = `
## One still glyph.
effect dot(tint :: color = :red, life = 100, mark = "x") do
  emitter do
    particle do
      lifetime = life
      attached = true
      signal :born, 2.5
      each do
        glyph = mark
        fg = tint
      end
    end
  end
end

effect walker() do
  emitter do
    particle do
      glyph = ">"
      lifetime = 8
      each do
        if not wall(pos + vec2(1, 0)) do pos.x += 1.0 end
      end
    end
  end
end

effect spray(many = 10) do
  space = :pixels
  emitter do
    count = many
    particle do
      pos = in_circle(pos, 20.0)
      lifetime = 50
      size = 2.0
      fg = :lime
    end
  end
end`;

export function worldWith(source = SOURCE, options: WorldOptions = {}): World {
  const world = mote.createWorld(options);
  world.loadSource('test.mote', source);
  return world;
}

export function steps(world: World, count: number): void {
  for (let i = 0; i < count; i++) world.step();
}

/** Each cell that is drawn near the origin, as `x,y glyph`. */
export function shown(world: World): string[] {
  const cells: string[] = [];
  world.listCells({ x: -20, y: -20, width: 60, height: 60 }, ({ x, y, glyph }) => {
    cells.push(`${x},${y} ${String.fromCodePoint(glyph)}`);
  });
  return cells.sort();
}

export function failure(code: ErrorCode, message: RegExp, work: () => unknown): MoteError {
  try {
    work();
  } catch (error) {
    assert.ok(error instanceof MoteError, String(error));
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return error;
  }
  assert.fail(`it did not fail with ${code}`);
}
