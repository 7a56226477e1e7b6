// One line to play an effect over a page.
import { MoteError } from './errors.js';
import type { Instance } from './instance.js';
import { loadMote, type Mote } from './mote.js';
import { describe, knownKeys, refuse } from './native/checks.js';
import { PixelRenderer } from './render/pixels.js';
import { WebGLRenderer } from './render/webgl.js';
import type { PlayOptions, Point } from './types.js';
import type { World } from './world.js';

/** The middle of an element, where a pointer event happened, or a point in the viewport in CSS pixels. */
export type Place = Element | { clientX: number; clientY: number } | Point;

export interface OverlayOptions extends Pick<PlayOptions, 'parameters' | 'seed'> {
  /** The middle of the viewport. */
  origin?: Place;
  /** Eight cells to the right of the origin. */
  target?: Place;
  /** The text of a .mote file that has the effect, whose script is not run. With none it comes from the library. */
  source?: string;
  /** Stop it after this long, as a looping effect needs. Its particles finish. */
  seconds?: number;
  /** Ends it at once. */
  signal?: AbortSignal;
  /** In CSS pixels, for effects of cells; 16. */
  cellSize?: number;
  /** The highest that there is. */
  zIndex?: number;
  /** Play it even for someone who has asked for less motion. */
  ignoreReducedMotion?: boolean;
  /** An engine that you have loaded. With none, one is loaded when it is first needed. */
  mote?: Mote;
}

const KEYS = [
  'origin',
  'target',
  'parameters',
  'seed',
  'source',
  'seconds',
  'signal',
  'cellSize',
  'zIndex',
  'ignoreReducedMotion',
  'mote',
];
const TOPMOST = 0x7fffffff;
const MOST_PIXEL_RATIO = 2;

interface Showing {
  instance: Instance;
  options: OverlayOptions;
  stopsAt: number;
  resolve(): void;
  reject(error: unknown): void;
}

function pointOf(place: Place): Point {
  if ('getBoundingClientRect' in place) {
    const { x, y, width, height } = place.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }
  if (!('clientX' in place)) return { x: place.x, y: place.y };
  // A click by the keyboard has no place of its own.
  const { type, detail, target } = place as Partial<MouseEvent>;
  return type === 'click' && detail === 0 && target instanceof Element
    ? pointOf(target)
    : { x: place.clientX, y: place.clientY };
}

function rendererFor(canvas: HTMLCanvasElement): WebGLRenderer | PixelRenderer {
  try {
    return new WebGLRenderer(canvas);
  } catch (error) {
    if (error instanceof MoteError && error.code === 'unsupported') return new PixelRenderer(canvas);
    throw error;
  }
}

const lessMotion = (): MediaQueryList => matchMedia('(prefers-reduced-motion: reduce)');

/** A canvas over the page with a world of its own, for as long as one effect has something playing. */
class Layer {
  readonly #world: World;
  readonly #effect: string;
  readonly #unit: number;
  readonly #canvas = document.createElement('canvas');
  readonly #renderer = rendererFor(this.#canvas);
  readonly #lessMotion = lessMotion();
  readonly #view = { scale: 1, camera: { x: 0, y: 0 } };
  readonly #showings: Showing[] = [];
  readonly #onClose: () => void;
  #seconds = 0;
  #then: number | undefined;

  constructor(world: World, effect: string, { cellSize = 16, zIndex = TOPMOST }: OverlayOptions, onClose: () => void) {
    this.#world = world;
    this.#effect = effect;
    const inCells = !world.findEffect(effect)?.inPixels;
    this.#unit = inCells ? cellSize : 1;
    if (inCells) this.#view.camera = { x: 0.5, y: 0.5 }; // A cell's middle lands on its point.
    this.#onClose = onClose;
    const style = { position: 'fixed', inset: '0', width: '100%', height: '100%', pointerEvents: 'none', zIndex };
    Object.assign(this.#canvas.style, style);
    this.#canvas.setAttribute('aria-hidden', 'true');
    (document.body ?? document.documentElement).append(this.#canvas);
    this.#fit();
    addEventListener('resize', this.#fit);
    requestAnimationFrame(this.#frame);
  }

  play(origin: Point, target: Point, options: OverlayOptions): Promise<void> {
    const inUnits = ({ x, y }: Point): Point => ({ x: x / this.#unit, y: y / this.#unit });
    const { parameters, seed, seconds = Infinity } = options;
    const instance = this.#world.play(this.#effect, {
      origin: inUnits(origin),
      target: inUnits(target),
      parameters,
      seed,
    });
    const stopsAt = this.#seconds + seconds;
    return new Promise((resolve, reject) => this.#showings.push({ instance, options, stopsAt, resolve, reject }));
  }

  readonly #fit = (): void => {
    const { clientWidth, clientHeight } = this.#canvas;
    const ratio = this.#renderer instanceof PixelRenderer ? 1 : Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    this.#canvas.width = Math.round(clientWidth * ratio);
    this.#canvas.height = Math.round(clientHeight * ratio);
    this.#view.scale = this.#unit * ratio;
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.ceil(side / this.#unit) + 1);
    this.#world.setBounds({ x: 0, y: 0, width, height });
  };

  readonly #frame = (now: number): void => {
    try {
      const seconds = Math.min(Math.max(now - (this.#then ?? now), 0) / 1000, 0.25);
      this.#then = now;
      this.#seconds += seconds;
      this.#world.advance(seconds);
      this.#retire();
      if (this.#showings.length > 0) this.#renderer.render(this.#world, this.#view);
    } catch (error) {
      for (const showing of this.#showings.splice(0)) showing.reject(error);
    }
    if (this.#showings.length > 0) requestAnimationFrame(this.#frame);
    else this.#close();
  };

  #retire(): void {
    for (let i = this.#showings.length - 1; i >= 0; i--) {
      const { instance, options, stopsAt, resolve } = this.#showings[i];
      if (options.signal?.aborted || (this.#lessMotion.matches && !options.ignoreReducedMotion)) instance.kill();
      else if (this.#seconds >= stopsAt) instance.stop();
      if (instance.playing) continue;
      this.#showings.splice(i, 1);
      resolve();
    }
  }

  #close(): void {
    this.#onClose();
    removeEventListener('resize', this.#fit);
    this.#renderer.dispose();
    // A page may have only a few contexts, and the garbage collector is slow to free one.
    this.#canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
    this.#canvas.remove();
    this.#world.dispose();
  }
}

const layers = new Map<string, Layer>();
let ownMote: Promise<Mote> | undefined;

function loadOwnMote(): Promise<Mote> {
  return (ownMote ??= loadMote().catch((error: unknown) => {
    ownMote = undefined;
    throw error;
  }));
}

function openLayer(mote: Mote, key: string, effect: string, options: OverlayOptions): Layer {
  const seed = 1 + Math.floor(Math.random() * 0x7fffffff);
  const world = mote.createWorld({ seed, interpolate: true, withoutScripts: true, particles: 65536 });
  try {
    if (options.source === undefined) world.loadLibrary([effect]);
    else world.loadSource('overlay.mote', options.source);
    const layer = new Layer(world, effect, options, () => layers.delete(key));
    layers.set(key, layer);
    return layer;
  } catch (error) {
    world.dispose();
    throw error;
  }
}

/**
 * Plays an effect over the page, and resolves when it has ended. It does nothing, and fetches nothing, for someone who
 * has asked for less motion, or where there is no page, as on a server.
 */
export async function play(effect: string, options: OverlayOptions = {}): Promise<void> {
  knownKeys(options, KEYS, 'play');
  const { cellSize = 16, seconds = 0 } = options;
  if (!(cellSize >= 1 && cellSize <= 256)) refuse(`cellSize must be from 1 to 256, and is ${describe(cellSize)}`);
  if (!(seconds >= 0)) refuse(`seconds must be 0 or more, and is ${describe(seconds)}`);
  if (typeof document === 'undefined' || (lessMotion().matches && !options.ignoreReducedMotion)) return;
  const origin = pointOf(options.origin ?? { x: innerWidth / 2, y: innerHeight / 2 });
  const target = pointOf(options.target ?? { x: origin.x + 8 * cellSize, y: origin.y });
  const mote = options.mote ?? (await loadOwnMote());
  if (options.signal?.aborted) return;
  const key = JSON.stringify([effect, options.source, cellSize, options.zIndex]);
  await (layers.get(key) ?? openLayer(mote, key, effect, options)).play(origin, target, options);
}
