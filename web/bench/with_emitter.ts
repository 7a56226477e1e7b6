// @pixi/particle-emitter, on Pixi 7. Its sprites are never rendered. They are in its own LinkedListContainer, since
// Pixi's containers take time in proportion to their size to remove one.
import { behaviors, Emitter, LinkedListContainer, type Particle } from 'particle-emitter';
import { Texture } from 'pixi.js-7';
import { censusOf, DEGREES, DRAG, GRAVITY, LIFE_SECONDS, MEAN_LIFE_SECONDS, SIZE, SPEED, TICK } from './contender.js';
import type { Contender } from './contender.js';

/** It has no drag, so this is its own acceleration with two more products, and without turning the sprite. */
class Falling extends behaviors.AccelerationBehavior {
  static override type = 'falling';

  override updateParticle(particle: Particle, seconds: number): void {
    const velocity = particle.config.velocity;
    const drag = seconds === TICK ? DRAG : DRAG ** (seconds / TICK); // A new drop gets part of a tick.
    velocity.x *= drag;
    velocity.y = (velocity.y + GRAVITY * seconds) * drag;
    particle.position.set(particle.x + velocity.x * seconds, particle.y + velocity.y * seconds);
  }
}

export function fountainWithEmitter(alive: number): Contender {
  Emitter.registerBehavior(Falling);
  const container = new LinkedListContainer();
  const shrinking = {
    list: [
      { time: 0, value: SIZE },
      { time: 1, value: 0 },
    ],
  };
  const emitter = new Emitter(container, {
    lifetime: { min: LIFE_SECONDS[0], max: LIFE_SECONDS[1] },
    frequency: TICK,
    particlesPerWave: Math.round((alive / MEAN_LIFE_SECONDS) * TICK),
    maxParticles: Math.ceil(alive * 1.1),
    pos: { x: 0, y: 0 },
    behaviors: [
      { type: 'textureSingle', config: { texture: Texture.WHITE } },
      { type: 'rotationStatic', config: { min: DEGREES[0], max: DEGREES[1] } },
      { type: 'falling', config: { minStart: SPEED[0], maxStart: SPEED[1], accel: { x: 0, y: GRAVITY } } },
      { type: 'scale', config: { scale: shrinking, minMult: 1 } },
    ],
  });
  return {
    tick: () => emitter.update(TICK),
    census() {
      const drops = [container.firstChild];
      while (drops.length < container.childCount) drops.push(drops[drops.length - 1].nextChild as (typeof drops)[0]);
      return censusOf(
        drops.length,
        (i) => drops[i].y,
        (i) => drops[i].scale.x,
      );
    },
  };
}
