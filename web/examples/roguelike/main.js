// The rules settle a turn at once. Mote then shows it, and a victim stays in the picture until the fire reaches it.
import { loadMote } from 'mote-particles';
import { RotRenderer } from 'mote-particles/rot';
import { Display } from 'rot-js';
import { Dungeon, HEIGHT, WIDTH, indexOf } from './dungeon.js';

/** @import { Actor } from './dungeon.js' */

const dungeon = new Dungeon(Number(new URLSearchParams(location.search).get('seed') ?? Date.now()));
const { player } = dungeon;
const display = new Display({ width: WIDTH, height: HEIGHT, fontSize: 20, forceSquareRatio: true, bg: '#08080c' });
document.querySelector('main')?.append(display.getContainer() ?? '');

const world = (await loadMote()).createWorld();
world.loadLibrary(['fire_bolt', 'fireball', 'lightning', 'slash', 'hit', 'blood_splatter']);
world.setBounds({ x: 0, y: 0, width: WIDTH, height: HEIGHT });
// These are the game's own arrays, and Mote sees each change to them.
world.setWalls({ width: WIDTH, height: HEIGHT, cells: dungeon.walls });
world.setSight({ width: WIDTH, height: HEIGHT, cells: dungeon.visible });
const effects = new RotRenderer(display);

/** Dead by the rules, and not yet in the picture. @type {Set<Actor>} */
const doomed = new Set();
/** What to do on each event of an instance. @typedef {(event: import('mote-particles').WorldEvent) => void} Cue */

function say(/** @type {string} */ news) {
  const status = document.querySelector('[role=status]');
  if (status)
    status.textContent = player.health > 0 ? `Health ${player.health}. ${news}` : 'You die. Reload to try again.';
}

function drawMap() {
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const at = indexOf({ x, y });
      const [fg, bg] = dungeon.visible[at] ? ['#8a8072', '#1e1a18'] : ['#34364a', '#0c0c14'];
      if (dungeon.explored[at]) display.draw(x, y, dungeon.walls[at] ? '#' : '·', fg, bg);
    }
  }
  for (const actor of [...doomed, ...dungeon.monsters, player]) {
    if (dungeon.visible[indexOf(actor)]) display.drawOver(actor.x, actor.y, actor.glyph, actor.color, null);
  }
}

function fall(/** @type {Actor} */ victim) {
  if (!doomed.delete(victim)) return;
  world.play('blood_splatter', { origin: player, target: victim });
  say(`The ${victim.name} dies.`);
  drawMap();
}

function strike(/** @type {string} */ effect, /** @type {Actor} */ foe, /** @type {number} */ damage) {
  if (dungeon.hurt(foe, damage)) doomed.add(foe);
  say(`You hit the ${foe.name}.`);
  /** @type {Cue} */
  const tag = () => fall(foe);
  world.play(effect, { origin: player, target: foe, tag });
}

function throwFireball(/** @type {Actor} */ foe) {
  const target = { x: foe.x, y: foe.y };
  const area = dungeon.inView(target, 4).filter(({ x, y }) => dungeon.isOpen(x, y));
  const victims = area.flatMap((cell) => dungeon.monsterAt(cell) ?? []);
  for (const victim of victims) if (dungeon.hurt(victim, 4)) doomed.add(victim);
  say('You throw a fireball.');

  /** @type {Cue} */
  const burn = ({ kind, cell }) => {
    for (const victim of victims) if (kind === 'finished' || indexOf(cell) === indexOf(victim)) fall(victim);
  };
  let burst = false;
  /** @type {Cue} */
  const land = ({ kind, name }) => {
    if (burst || (name !== 'impact' && kind !== 'finished')) return;
    burst = true;
    world.play('fireball', { origin: player, target, area, reportCells: true, tag: burn });
  };
  world.play('fire_bolt', { origin: player, target, tag: land });
}

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** False if the key takes no turn. */
function act(/** @type {string} */ key) {
  if (key in STEPS) {
    const next = { x: player.x + STEPS[key][0], y: player.y + STEPS[key][1] };
    const blocker = dungeon.monsterAt(next);
    if (blocker) strike('slash', blocker, 2);
    else if (dungeon.isOpen(next.x, next.y)) Object.assign(player, next);
    return true;
  }
  const foe = dungeon.nearestFoe();
  const spell = key.toLowerCase();
  if (spell !== 'f' && spell !== 'l') return false;
  if (!foe) say('No foe is in sight.');
  else if (spell === 'f') throwFireball(foe);
  else strike('lightning', foe, 3);
  return foe !== undefined;
}

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || player.health <= 0 || !act(event.key)) return;
  event.preventDefault();
  dungeon.look();
  for (const attacker of dungeon.moveMonsters()) {
    world.play('hit', { origin: attacker, target: player });
    say(`The ${attacker.name} hits you.`);
  }
  drawMap();
});

const view = {
  isActor: (/** @type {number} */ x, /** @type {number} */ y) =>
    (x === player.x && y === player.y) || dungeon.monsterAt({ x, y }) !== undefined,
};
let then = performance.now();
requestAnimationFrame(function frame() {
  const now = performance.now();
  world.advance(Math.min((now - then) / 1000, 1));
  then = now;
  for (let event; (event = world.pollEvent());) /** @type {Cue | undefined} */ (event.instance.tag)?.(event);
  effects.render(world, view);
  requestAnimationFrame(frame);
});

drawMap();
say('You enter the dungeon.');
