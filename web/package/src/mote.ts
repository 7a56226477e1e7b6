import { isPacked, unpack } from '../../native/unpack.js';
import { CellBuffer } from './cell_buffer.js';
import { MoteError } from './errors.js';
import { bytesOf, NO_OPTIONS, numberOf } from './native/checks.js';
import { channelsOf } from './native/colors.js';
import { Engine } from './native/engine.js';
import { absolute, reasonOf, request } from './native/fetching.js';
import { collect } from './native/records.js';
import { keyNumber } from './native/scripts.js';
import type { Color, Pixels, Rgba, WorldOptions } from './types.js';
import { World } from './world.js';

/** In the order of mote_shader. */
const SHADERS = ['triangles', 'quads', 'fragment'];
const SHAPES_SIDE = 64;
const STOCK_SIDE = 512;

export interface LoadOptions {
  /** The engine, packed or plain, or its address. By default mote.wasm.lzma is fetched from the package's folder. */
  wasm?: string | URL | Uint8Array | ArrayBuffer | WebAssembly.Module;
}

/** The engine. Its worlds share its memory, and nothing else. */
export class Mote {
  /** As `'major.minor.patch'`. */
  readonly version: string;
  /** Best first, and `'scalar'` last. */
  readonly instructionSets: readonly string[];
  readonly #engine: Engine;

  /** @internal */
  constructor(engine: Engine) {
    const { c, memory } = engine;
    this.#engine = engine;
    this.version = memory.text(c.mote_version());
    this.instructionSets = collect(
      (index) => c.mote_instruction_set_at(index),
      (at) => memory.text(at),
    );
  }

  createWorld(options: WorldOptions = NO_OPTIONS): World {
    return new World(this, this.#engine, options);
  }

  /** Of spaces, white on black. */
  createCellBuffer(width: number, height: number): CellBuffer {
    return new CellBuffer(this.#engine, width, height);
  }

  /** It throws if this is no colour. */
  parseColor(color: Color): Rgba {
    return [...channelsOf(this.#engine, color)];
  }

  /** That of a key such as `'left'`, `'space'`, `'a'` or `'f1'`. */
  keyNumber(name: string): number | undefined {
    const number = keyNumber(this.#engine, name);
    return number < 0 ? undefined : number;
  }

  /** For a renderer of your own: the texture `'stock'` of batches, premultiplied, or `'shapes'` of runs, which is not. */
  texture(name: 'stock' | 'shapes'): Pixels {
    const { c, memory } = this.#engine;
    const side = [STOCK_SIDE, SHAPES_SIDE][numberOf(['stock', 'shapes'], name, 'a texture')];
    return memory.scoped(() => {
      const first = name === 'shapes' ? c.mote_shapes_texture() : memory.take(4 * side * side);
      if (name === 'stock') c.mote_make_stock_texture(first);
      return { width: side, height: side, data: memory.copy(first, 4 * side * side) };
    });
  }

  /** GLSL for WebGL2 that draws batches. Its uniforms are `vec2 screen`, in pixels, and `sampler2D image`. */
  shaderSource(name: 'triangles' | 'quads' | 'fragment'): string {
    const { c, memory } = this.#engine;
    return `#version 300 es\n${memory.text(c.mote_shader_source(numberOf(SHADERS, name, 'a shader')))}`;
  }
}

async function compile(wasm: NonNullable<LoadOptions['wasm']>): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== 'object') throw new MoteError('unsupported', 'Mote needs WebAssembly');
  if (wasm instanceof WebAssembly.Module) return wasm as WebAssembly.Module;
  const response = typeof wasm === 'string' || wasm instanceof URL ? await request(absolute(wasm)) : undefined;
  try {
    if (response?.headers.get('content-type') === 'application/wasm')
      return await WebAssembly.compileStreaming(response);
    const bytes = bytesOf(response ? await response.arrayBuffer() : (wasm as Uint8Array | ArrayBuffer));
    return await WebAssembly.compile(isPacked(bytes) ? unpack(bytes) : (bytes as BufferSource));
  } catch (cause) {
    const what = response?.url || 'this file';
    const message = `${what} is not Mote's engine, or WebAssembly with SIMD is not allowed here: ${reasonOf(cause)}`;
    throw new MoteError('unsupported', message, [], { cause });
  }
}

let ownModule: Promise<WebAssembly.Module> | undefined;

function compileOwn(): Promise<WebAssembly.Module> {
  // Bundlers know this form, and bring the file along.
  ownModule ??= compile(new URL('../mote.wasm.lzma', import.meta.url)).catch((error: unknown) => {
    ownModule = undefined;
    throw error;
  });
  return ownModule;
}

/** Starts an engine. One is enough for any number of worlds. */
export async function loadMote({ wasm }: LoadOptions = {}): Promise<Mote> {
  return new Mote(await Engine.start(await (wasm === undefined ? compileOwn() : compile(wasm))));
}
