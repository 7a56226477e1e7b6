// What a careful programmer would write: a typed array for each field, one pass, no garbage, and the dead swapped out.
import { censusOf, DEGREES, DRAG, GRAVITY, LIFE_SECONDS, MEAN_LIFE_SECONDS, SIZE, SPEED, TICK } from './contender.js';
import type { Census, Contender } from './contender.js';

const between = (range: number[]): number => range[0] + Math.random() * (range[1] - range[0]);

export class FountainByHand implements Contender {
  readonly #x: Float32Array | Float64Array;
  readonly #y: Float32Array | Float64Array;
  readonly #vx: Float32Array | Float64Array;
  readonly #vy: Float32Array | Float64Array;
  /** A drop shrinks by the same amount in each tick, and dies at nothing, so it needs no age and no division. */
  readonly #size: Float32Array | Float64Array;
  readonly #shrink: Float32Array | Float64Array;
  readonly #rate: number;
  #live = 0;
  #owed = 0;

  constructor(alive: number, Floats: Float32ArrayConstructor | Float64ArrayConstructor) {
    const column = (): Float32Array | Float64Array => new Floats(Math.ceil(alive * 1.1));
    [this.#x, this.#y, this.#vx, this.#vy] = [column(), column(), column(), column()];
    [this.#size, this.#shrink] = [column(), column()];
    this.#rate = (alive / MEAN_LIFE_SECONDS) * TICK;
  }

  tick(): void {
    this.#spawn();
    this.#move();
  }

  #spawn(): void {
    this.#owed += this.#rate;
    const count = Math.min(Math.floor(this.#owed), this.#x.length - this.#live);
    this.#owed -= count;
    for (let i = this.#live; i < this.#live + count; i++) {
      const speed = between(SPEED);
      const angle = (between(DEGREES) * Math.PI) / 180;
      this.#x[i] = this.#y[i] = 0;
      this.#vx[i] = speed * Math.cos(angle);
      this.#vy[i] = speed * Math.sin(angle);
      this.#size[i] = SIZE;
      this.#shrink[i] = (SIZE * TICK) / (between(LIFE_SECONDS) + TICK / 2);
    }
    this.#live += count;
  }

  #move(): void {
    const [x, y, vx, vy, size, shrink] = [this.#x, this.#y, this.#vx, this.#vy, this.#size, this.#shrink];
    const [pull, drag, dt] = [GRAVITY * TICK, DRAG, TICK];
    let live = this.#live;
    // Backwards, so that the drop that takes a dead one's place has already moved.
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
    this.#live = live;
  }

  census(): Census {
    return censusOf(
      this.#live,
      (i) => this.#y[i],
      (i) => this.#size[i],
    );
  }
}
