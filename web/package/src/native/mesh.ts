// A world's mesh. It lives in the engine's memory, so that it goes to the GPU with no copy, and grows as it must.
import type { Atlas, Batch, Mesh, MeshOptions } from '../types.js';
import { int32, numberOf } from './checks.js';
import { setView } from './draw_options.js';
import type { Handle } from './handle.js';
import type { Images } from './images.js';
import * as C from './layout.js';
import type { Block } from './memory.js';

/** In the order of mote.h. */
export const BLENDS = ['alpha', 'add', 'premultiplied', 'multiply', 'screen'] as const;
export const TEXTURES = ['shapes', 'sprites', 'glyphs', 'stock', 'image'] as const;
const LAYOUTS = ['quads', 'batches', 'runs'];

const FIRST_ROOM = 2048;
const MOST_BYTES = 256 * 1024 * 1024;

/** One of the mesh's four arrays. */
class Store {
  room = FIRST_ROOM;

  constructor(
    readonly block: Block,
    readonly itemBytes: number,
  ) {}

  get address(): number {
    return this.block.resize(this.room * this.itemBytes);
  }

  /** The engine does not say which array ran out, so each that is over half full grows. False if this does not. */
  grow(used: number, wanted: number): boolean {
    if (2 * used < this.room) return false;
    const room = Math.min(Math.max(2 * this.room, wanted + (wanted >> 2)), Math.floor(MOST_BYTES / this.itemBytes));
    if (room === this.room) return false;
    this.block.resize(room * this.itemBytes);
    this.room = room;
    return true;
  }
}

function newBatch(): Batch {
  const ranges = { firstIndex: 0, indexCount: 0, firstVertex: 0, vertexCount: 0, firstQuad: 0, quadCount: 0 };
  return { blend: 'alpha', texture: 'shapes', image: undefined, pixelArt: false, ...ranges };
}

export class Mesher {
  readonly #handle: Handle;
  readonly #images: Images;
  readonly #vertices: Store;
  readonly #indices: Store;
  readonly #quads: Store;
  readonly #batches: Store;
  readonly #tileUser: number;
  readonly #tileCallback: number;
  #tileOfGlyph: MeshOptions['tileOfGlyph'];
  readonly #mesh: { -readonly [Key in keyof Mesh]: Mesh[Key] } & { batches: Batch[] } = {
    vertices: new Uint8Array(0),
    vertexCount: 0,
    indices: new Uint32Array(0),
    indexCount: 0,
    quads: new Uint8Array(0),
    quadCount: 0,
    batches: [],
    batchCount: 0,
    dropped: 0,
  };

  constructor(handle: Handle, images: Images) {
    this.#handle = handle;
    this.#images = images;
    this.#vertices = new Store(handle.block(), C.Vertex.BYTES);
    this.#indices = new Store(handle.block(), 4);
    this.#quads = new Store(handle.block(), C.Quad.BYTES);
    this.#batches = new Store(handle.block(), C.Batch.BYTES);
    this.#tileCallback = handle.engine.callback('tile');
    this.#tileUser = handle.receive((glyph, narrow) => this.#tileOfGlyph?.(glyph, narrow !== 0) ?? -1, {
      fallback: -1,
    });
  }

  draw(options: MeshOptions): Mesh {
    const mesh = this.#mesh;
    do this.#fill(options);
    while (mesh.dropped > 0 && this.#grow());
    mesh.vertices = this.#vertices.block.bytes;
    mesh.indices = this.#indices.block.words;
    mesh.quads = this.#quads.block.bytes;
    for (let i = 0; i < mesh.batchCount; i++) {
      const batch = (mesh.batches[i] ??= newBatch());
      if (options.layout === 'runs') this.#readRun(this.#batches.block.address + i * C.Run.BYTES, batch);
      else this.#readBatch(this.#batches.block.address + i * C.Batch.BYTES, batch);
    }
    return mesh;
  }

  #grow(): boolean {
    const { vertexCount, indexCount, quadCount, batchCount, dropped } = this.#mesh;
    const grown = [
      this.#vertices.grow(vertexCount, vertexCount + 4 * dropped),
      this.#indices.grow(indexCount, indexCount + 6 * dropped),
      this.#quads.grow(quadCount, quadCount + dropped),
      this.#batches.grow(batchCount, 0),
    ];
    return grown.includes(true);
  }

  #fill(options: MeshOptions): void {
    const handle = this.#handle;
    const { c, memory } = handle;
    const world = handle.enter();
    const layout = LAYOUTS[numberOf(LAYOUTS, options.layout ?? 'quads', 'layout')];
    const mark = memory.mark();
    try {
      const at = memory.takeSized(C.Mesh.BYTES);
      this.#give(at + C.Mesh.vertices, at + C.Mesh.vertexRoom, this.#vertices);
      this.#give(at + C.Mesh.indices, at + C.Mesh.indexRoom, this.#indices);
      this.#give(at + (layout === 'runs' ? C.Mesh.runs : C.Mesh.batches), at + C.Mesh.runRoom, this.#batches);
      if (layout === 'quads') this.#give(at + C.Mesh.quads, at + C.Mesh.quadRoom, this.#quads);
      setView(handle, at, C.Mesh, options);
      if (options.screen) memory.setPoint(at + C.Mesh.screen, options.screen);
      this.#setAtlas(at + C.Mesh.sprites, options.sprites);
      this.#setAtlas(at + C.Mesh.glyphs, options.glyphs);
      this.#tileOfGlyph = options.tileOfGlyph;
      if (options.tileOfGlyph) memory.setU32(at + C.Mesh.tileOfGlyph, this.#tileCallback);
      memory.setU32(at + C.Mesh.user, this.#tileUser);
      handle.check(c.mote_draw_vertices(world, at));

      const mesh = this.#mesh;
      mesh.vertexCount = memory.i32(at + C.Mesh.vertexCount);
      mesh.indexCount = memory.i32(at + C.Mesh.indexCount);
      mesh.quadCount = memory.i32(at + C.Mesh.quadCount);
      mesh.batchCount = memory.i32(at + C.Mesh.runCount);
      mesh.dropped = memory.i32(at + C.Mesh.dropped);
    } finally {
      memory.release(mark);
    }
  }

  #give(pointer: number, room: number, store: Store): void {
    this.#handle.memory.setU32(pointer, store.address);
    this.#handle.memory.setU32(room, store.room);
  }

  #setAtlas(at: number, atlas: Atlas | undefined): void {
    if (!atlas) return;
    this.#handle.memory.setU32(at + C.Atlas.columns, int32(atlas.columns, 'columns'));
    this.#handle.memory.setU32(at + C.Atlas.rows, int32(atlas.rows, 'rows'));
  }

  #readBatch(at: number, batch: Batch): void {
    const { memory } = this.#handle;
    batch.blend = BLENDS[memory.bytes[at + C.Batch.blend]];
    batch.texture = TEXTURES[memory.bytes[at + C.Batch.texture]];
    batch.image = batch.texture === 'image' ? this.#images.byTag[memory.i32(at + C.Batch.image)] : undefined;
    batch.pixelArt = memory.bool(at + C.Batch.pixelArt);
    batch.firstIndex = memory.i32(at + C.Batch.firstIndex);
    batch.indexCount = memory.i32(at + C.Batch.indexCount);
    batch.firstVertex = memory.i32(at + C.Batch.firstVertex);
    batch.vertexCount = memory.i32(at + C.Batch.vertexCount);
    batch.firstQuad = memory.i32(at + C.Batch.firstQuad);
    batch.quadCount = memory.i32(at + C.Batch.quadCount);
  }

  #readRun(at: number, batch: Batch): void {
    const { memory } = this.#handle;
    batch.blend = BLENDS[memory.bytes[at + C.Run.blend]];
    batch.texture = TEXTURES[memory.bytes[at + C.Run.texture]];
    batch.image = undefined;
    batch.pixelArt = false;
    batch.firstIndex = memory.i32(at + C.Run.firstIndex);
    batch.indexCount = memory.i32(at + C.Run.indexCount);
    batch.firstVertex = batch.firstQuad = batch.quadCount = 0;
    batch.vertexCount = this.#mesh.vertexCount;
  }
}
