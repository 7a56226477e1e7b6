// The rules, which know nothing of Mote. Each turn is settled at once.
import { FOV, Map as Maps, Path, RNG } from 'rot-js';

/**
 * @typedef {{ x: number, y: number }} Cell
 * @typedef {Cell & { name: string, glyph: string, color: string, health: number }} Actor
 */

export const WIDTH = 48;
export const HEIGHT = 27;
const SIGHT = 14;

export const indexOf = (/** @type {Cell} */ { x, y }) => y * WIDTH + x;
const distance = (/** @type {Cell} */ a, /** @type {Cell} */ b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Dungeon {
  walls = new Uint8Array(WIDTH * HEIGHT).fill(1);
  visible = new Uint8Array(WIDTH * HEIGHT);
  explored = new Uint8Array(WIDTH * HEIGHT);
  /** @type {Actor[]} */
  monsters = [];

  /** @param {number} seed */
  constructor(seed) {
    RNG.setSeed(seed);
    const digger = new Maps.Digger(WIDTH, HEIGHT, { roomWidth: [9, 17], roomHeight: [6, 10], dugPercentage: 0.45 });
    digger.create((x, y, wall) => (this.walls[indexOf({ x, y })] = wall));
    const rooms = digger.getRooms();
    for (const room of rooms) {
      this.walls[indexOf({ x: room.getRight() - 4, y: room.getTop() + 1 })] = 1; // A pillar, for shadows.
      const [x, y] = [room.getRight() - 1, room.getBottom() - 2];
      this.monsters.push({ x, y, name: 'orc', glyph: 'o', color: '#7fdc5a', health: 3 });
      this.monsters.push({ x: x + 1, y: y - 2, name: 'troll', glyph: 'T', color: '#5ac8a8', health: 6 });
    }
    /** @type {Actor} */
    this.player = {
      x: rooms[0].getLeft(),
      y: rooms[0].getCenter()[1],
      name: 'you',
      glyph: '@',
      color: '#fff',
      health: 20,
    };
    this.look();
  }

  isOpen = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 && x < WIDTH && this.walls[indexOf({ x, y })] === 0;

  /** @param {Cell} cell */
  monsterAt({ x, y }) {
    return this.monsters.find((monster) => monster.x === x && monster.y === y);
  }

  /**
   * The cells in view of one, walls too.
   * @param {Cell} from
   * @param {number} radius
   */
  inView(from, radius) {
    /** @type {Cell[]} */
    const cells = [];
    new FOV.PreciseShadowcasting(this.isOpen).compute(from.x, from.y, radius, (x, y) => cells.push({ x, y }));
    return cells.filter((cell) => cell.x >= 0 && cell.x < WIDTH && distance(cell, from) <= radius + 0.5);
  }

  look() {
    this.visible.fill(0);
    for (const cell of this.inView(this.player, SIGHT)) this.visible[indexOf(cell)] = this.explored[indexOf(cell)] = 1;
  }

  /** @returns {Actor | undefined} */
  nearestFoe() {
    const seen = this.monsters.filter((monster) => this.visible[indexOf(monster)]);
    return seen.sort((a, b) => distance(a, this.player) - distance(b, this.player))[0];
  }

  /**
   * True if it dies.
   * @param {Actor} actor
   * @param {number} damage
   */
  hurt(actor, damage) {
    actor.health -= damage;
    this.monsters = this.monsters.filter((monster) => monster.health > 0);
    return actor.health <= 0;
  }

  /** Those in sight close in. It gives the ones that struck. */
  moveMonsters() {
    const { player } = this;
    const route = new Path.Dijkstra(player.x, player.y, this.isOpen, { topology: 4 });
    return this.monsters.filter((monster) => {
      if (!this.visible[indexOf(monster)]) return false;
      /** @type {Cell[]} */
      const steps = [];
      route.compute(monster.x, monster.y, (x, y) => steps.push({ x, y }));
      if (steps.length === 2) this.hurt(player, 1);
      else if (steps.length > 2 && !this.monsterAt(steps[1])) Object.assign(monster, steps[1]);
      return steps.length === 2;
    });
  }
}
