// What a careful programmer would write: a typed array for each field, one pass, no garbage, and the dead swapped out.
import { censusOf, DEGREES, DRAG, GRAVITY, LIFE_SECONDS, MEAN_LIFE_SECONDS, SIZE, SPEED, TICK } from './contender.js';
import type { Contender } from './contender.js';

const between = (range: number[]): number => range[0] + Math.random() * (range[1] - range[0]);

/** The arrays are constants of a closure, whose addresses V8 builds into the code. As fields they are far slower. */
export function fountainByHand(alive: number, Floats: Float32ArrayConstructor | Float64ArrayConstructor): Contender {
  const room = Math.ceil(alive * 1.1);
  const [x, y, vx, vy] = [new Floats(room), new Floats(room), new Floats(room), new Floats(room)];
  // A drop shrinks by the same amount in each tick, and dies at nothing, so it needs no age and no division.
  const [size, shrink] = [new Floats(room), new Floats(room)];
  const [rate, pull, drag, dt] = [(alive / MEAN_LIFE_SECONDS) * TICK, GRAVITY * TICK, DRAG, TICK];
  let total = 0;
  let owed = 0;

  function spawn(live: number, count: number): number {
    for (let i = live; i < live + count; i++) {
      const speed = between(SPEED);
      const angle = (between(DEGREES) * Math.PI) / 180;
      x[i] = y[i] = 0;
      vx[i] = speed * Math.cos(angle);
      vy[i] = speed * Math.sin(angle);
      size[i] = SIZE;
      shrink[i] = (SIZE * dt) / (between(LIFE_SECONDS) + dt / 2);
    }
    return live + count;
  }

  // Backwards, so that the drop that takes a dead one's place has already moved.
  function move(live: number): number {
    for (let i = live - 1; i >= 0; i--) {
      const left = size[i] - shrink[i];
      if (left > 0) {
        const across = vx[i] * drag;
        const down = (vy[i] + pull) * drag;
        vx[i] = across;
        vy[i] = down;
        x[i] += across * dt;
        y[i] += down * dt;
        size[i] = left;
      } else {
        live--;
        x[i] = x[live];
        y[i] = y[live];
        vx[i] = vx[live];
        vy[i] = vy[live];
        size[i] = size[live];
        shrink[i] = shrink[live];
      }
    }
    return live;
  }

  return {
    tick() {
      owed += rate;
      const count = Math.min(Math.floor(owed), room - total);
      owed -= count;
      total = move(spawn(total, count));
    },
    census: () =>
      censusOf(
        total,
        (i) => y[i],
        (i) => size[i],
      ),
  };
}
