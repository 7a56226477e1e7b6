import { loadMote } from 'mote-particles';
import { MoteContainer } from 'mote-particles/pixi';
import { Application, Graphics } from 'pixi.js';

const app = new Application();
await app.init({ width: 800, height: 500, background: '#0a0c1c' });
document.querySelector('main')?.append(app.canvas);

const world = (await loadMote()).createWorld({ interpolate: true });
world.loadLibrary(['campfire', 'comet_trail', 'detonation']);

const ground = new Graphics().rect(0, 440, 800, 60).fill('#1c2a22');
const effects = new MoteContainer();
const ship = new Graphics().poly([22, 0, -14, 13, -6, 0, -14, -13]).fill('#5a6cff');
app.stage.addChild(ground, effects, ship);

ship.position.set(400, 200);
const trail = world.play('comet_trail', { origin: ship.position, parameters: { swing: 0 } });
world.play('campfire', { origin: { x: 160, y: 440 } }).prewarm(60);

app.canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
  world.play('detonation', { origin: { x: offsetX, y: offsetY } });
});

let angle = 0;
app.ticker.add(({ deltaMS }) => {
  const seconds = deltaMS / 1000;
  angle += 1.2 * seconds;
  ship.position.set(400 + 300 * Math.sin(angle), 200 + 110 * Math.sin(2 * angle));
  ship.rotation = Math.atan2(220 * Math.cos(2 * angle), 300 * Math.cos(angle));
  trail.glide(ship.position, ship.position, seconds);
  world.advance(seconds);
  effects.draw(world);
});
