import type { CellBuffer } from './cell_buffer.js';
import { MoteError } from './errors.js';
import type { Instance } from './instance.js';
import type { Mote } from './mote.js';
import { bytesOf, codePoint, NO_OPTIONS, uint64 } from './native/checks.js';
import { Drawer, setFont } from './native/drawing.js';
import type { Engine } from './native/engine.js';
import { Events } from './native/events.js';
import { absolute } from './native/fetching.js';
import { Download, Files, pathOf } from './native/files.js';
import { FULL, Handle, REPLAY_ENDED } from './native/handle.js';
import { canDecode, decode, Images } from './native/images.js';
import * as C from './native/layout.js';
import { Mesher } from './native/mesh.js';
import { takePlayOptions, takeWorldOptions } from './native/options.js';
import * as records from './native/records.js';
import { callScript, defineExtern, sendInput } from './native/scripts.js';
import { Snapshot } from './snapshot.js';
import type * as T from './types.js';

const ZERO: T.Point = { x: 0, y: 0 };
const NO_RECT: T.Rect = { x: 0, y: 0, width: 0, height: 0 };

/** Effects, their instances and a script, on one clock. A call that fails throws a `MoteError`, and leaves it usable. */
export class World {
  /** The engine that it is in. */
  readonly mote: Mote;
  readonly #handle: Handle;
  readonly #files: Files;
  readonly #events: Events;
  readonly #images: Images;
  readonly #drawer: Drawer;
  readonly #mesher: Mesher;

  /** @internal */
  constructor(mote: Mote, engine: Engine, options: T.WorldOptions) {
    const handle = new Handle(engine);
    this.mote = mote;
    this.#handle = handle;
    this.#files = new Files(handle, options.reader);
    try {
      engine.memory.scoped(() => handle.create(takeWorldOptions(handle, options, this.#files)));
    } catch (error) {
      handle.dispose();
      throw error;
    }
    this.#events = new Events(handle, (options.events || 4096) + (options.instances || 1024));
    this.#images = new Images(handle);
    this.#drawer = new Drawer(handle);
    this.#mesher = new Mesher(handle, this.#images);
  }

  /** Frees all that it has, which the garbage collector does not. Any later call throws, but for this one. */
  dispose(): void {
    this.#handle.dispose();
  }

  // ---- Loading

  /** The standard effects: those that you name, which is many times quicker, or else all. Each call adds to the last. */
  loadLibrary(names?: readonly string[]): T.Source {
    const { c, memory } = this.#handle;
    if (!names) return this.#load((world) => c.mote_load_library(world));
    const list = typeof names === 'string' ? [names] : names;
    return this.#load((world) => {
      const first = memory.take(4 * list.length);
      list.forEach((name, i) => memory.setU32(first + 4 * i, memory.takeText(name)));
      return c.mote_load_from_library(world, first, list.length);
    });
  }

  /** Loading a name again is a reload. If it fails, what was loaded before is still there. */
  loadSource(name: string, text: T.FileContent): T.Source {
    const { c, memory } = this.#handle;
    const bytes = bytesOf(text);
    return this.#load((world) =>
      c.mote_load_source(world, memory.takeText(name), memory.takeBytes(bytes), bytes.length),
    );
  }

  /** From the world's `reader`. */
  loadFile(path: string): T.Source {
    const { c, memory } = this.#handle;
    return this.#load((world) => c.mote_load_file(world, memory.takeText(path)));
  }

  /**
   * Fetches a source, what it imports and, in a browser, its images. Its name is the path of the address. If only an
   * image fails, it throws with the source loaded.
   */
  async loadUrl(url: string | URL): Promise<T.Source> {
    const address = absolute(url);
    const download = new Download(address);
    const source = await this.#files.withDownload(download, () => this.loadFile(pathOf(address)));
    if (!canDecode()) return source;
    const fetchImage = (path: string): Promise<Uint8Array<ArrayBuffer>> =>
      this.#files.withDownload(download, () => this.readImage(path));
    await this.#decodeImages((path) => (path.startsWith('/') ? fetchImage(path) : undefined));
    return source;
  }

  #load(call: (world: number) => number): T.Source {
    const handle = this.#handle;
    const result = handle.memory.scoped(() => call(handle.enter()));
    handle.check(result, result);
    if (result !== 0) throw handle.loadFailure(result);
    const source = records.readSource(handle);
    if (!source) throw new MoteError('out-of-memory', 'the source was loaded, but there is no room to describe it');
    return source;
  }

  /** Takes away a source's effects and script, and kills its instances. The library's name is `'std'`. */
  unload(name: string): void {
    const { c, memory } = this.#handle;
    memory.scoped(() => this.#handle.check(c.mote_unload(this.#handle.enter(), memory.takeText(name))));
  }

  /** Imports and images are read only from under the roots. Until you add one, a source's root is its own folder. */
  addImportRoot(folder: string): void {
    const { c, memory, address } = this.#handle;
    memory.scoped(() => this.#handle.check(c.mote_add_import_root(address, memory.takeText(folder))));
  }

  /** What the last load found, even if it failed. */
  lastSource(): T.Source | undefined {
    return records.readSource(this.#handle);
  }

  /** Those that are loaded, without templates. */
  effects(): T.Effect[] {
    const { c, memory, address } = this.#handle;
    return records.collect(
      (index) => c.mote_effect_at(address, index),
      (at) => records.readEffect(memory, at),
    );
  }

  /** What `play` would play by this name, a template too. */
  findEffect(name: string): T.Effect | undefined {
    const { c, memory, address } = this.#handle;
    const at = memory.scoped(() => c.mote_find_effect(address, memory.takeText(name)));
    return at === 0 ? undefined : records.readEffect(memory, at);
  }

  /** None if there is no such effect. */
  parameters(effect: string): T.Parameter[] {
    return records.readParameters(this.#handle, effect);
  }

  // ---- Playing

  /** It first shows at its next tick. */
  play(effect: string, options: T.PlayOptions = NO_OPTIONS): Instance {
    const handle = this.#handle;
    const { c, memory } = handle;
    const world = handle.enter();
    const { origin = ZERO, target = origin } = options;
    return memory.scoped(() => {
      const name = memory.takeText(effect);
      const how = takePlayOptions(handle, name, options);
      const out = memory.take(8);
      handle.check(c.mote_play(world, name, memory.takePoint(origin), memory.takePoint(target), how, out));
      return this.#events.enrol(out, options.tag);
    });
  }

  killAll(): void {
    this.#handle.check(this.#handle.c.mote_kill_all(this.#handle.address));
  }

  /** What effects read as `bounds`. A particle of cells dies when it leaves them. Undefined unsets them. */
  setBounds(bounds: T.Rect | undefined): void {
    const { c, memory, address } = this.#handle;
    memory.scoped(() => this.#handle.check(c.mote_set_bounds(address, memory.takeRect(bounds ?? NO_RECT))));
  }

  /** Beyond the grid is open floor. */
  setWalls(walls: T.Grid | undefined): void {
    this.#handle.grids.set('walls', walls);
  }

  /** Only the cells that are set are drawn in. With no grid, all are. */
  setSight(sight: T.Grid | undefined): void {
    this.#handle.grids.set('sight', sight);
  }

  /** A copy of what has been set: by you, or by the recording that is playing. */
  map(): T.WorldMap {
    return this.#handle.grids.map();
  }

  // ---- Time and events

  /** Runs the ticks that fall in the next `seconds`. False only when a replay has ended. */
  advance(seconds: number): boolean {
    const handle = this.#handle;
    return handle.check(handle.c.mote_advance(handle.enter(), seconds), REPLAY_ENDED);
  }

  /** Goes straight to the next tick, if there is one. False only when a replay has ended. */
  step(): boolean {
    const handle = this.#handle;
    return handle.check(handle.c.mote_step(handle.enter()), REPLAY_ENDED);
  }

  /** The oldest event that you have not had. It makes no garbage: the next call writes over the same object. */
  pollEvent(): T.WorldEvent | undefined {
    return this.#events.poll(true);
  }

  /** All the events that you have not had, as objects that are yours to keep. */
  takeEvents(): T.WorldEvent[] {
    const events: T.WorldEvent[] = [];
    for (let event; (event = this.#events.poll(false));) events.push(event);
    return events;
  }

  /** It costs the same however much is playing. */
  progress(): T.Progress {
    const { c, memory, address } = this.#handle;
    return records.readProgress(memory, c.mote_get_progress(address));
  }

  counts(): T.Counts {
    const { c, memory, address } = this.#handle;
    return records.readCounts(memory, c.mote_get_counts(address));
  }

  /** Covers what is drawn of each particle, and the script's variables. It is the same on every machine. */
  hash(): bigint {
    const { c, memory } = this.#handle;
    return memory.scoped(() => {
      const out = memory.take(8);
      this.#handle.check(c.mote_get_hash(this.#handle.enter(), out));
      return memory.view.getBigUint64(out, true);
    });
  }

  digest(): T.Digest {
    const { c, memory } = this.#handle;
    const at = c.mote_get_digest(this.#handle.enter());
    if (at === 0) throw new MoteError('not-now', 'a digest cannot be taken from inside a callback');
    return records.readDigest(memory, at);
  }

  // ---- Drawing

  /** Says which glyphs you have. Every drawing call then puts a stand-in for the others. */
  setFont(font: T.Font): void {
    setFont(this.#handle, font);
  }

  /** What is drawn for a character in that font: itself, or its stand-in. */
  standIn(glyph: string): string {
    return String.fromCodePoint(this.#handle.c.mote_stand_in(this.#handle.address, codePoint(glyph)));
  }

  /** Blends what is playing into what the buffer holds. */
  drawCells(buffer: CellBuffer, options: T.CellOptions = NO_OPTIONS): void {
    this.#drawer.cells(buffer, options);
  }

  /** Visits each cell of `area` that has something in it. The same object is written over for each. */
  listCells(area: T.Rect, visit: (cell: T.TouchedCell) => void, options: T.DrawOptions = NO_OPTIONS): void {
    this.#drawer.list(area, visit, options);
  }

  /** The light alone: red, green and blue for each cell of `area`, row by row. One full light gives 1. */
  drawLight(area: T.Rect, rgb: Float32Array, options: T.DrawOptions = NO_OPTIONS): void {
    this.#drawer.light(area, rgb, options);
  }

  /** Blends what is playing into the pixels. If they are not opaque, they are premultiplied. */
  drawPixels(pixels: T.Pixels, options: T.PixelOptions = NO_OPTIONS): void {
    this.#drawer.pixels(pixels, options);
  }

  /** For a renderer of your own. Each call writes over the same mesh. */
  drawVertices(options: T.MeshOptions = NO_OPTIONS): T.Mesh {
    return this.#mesher.draw(options);
  }

  lastDrawing(): T.Drawing {
    const { c, memory, address } = this.#handle;
    const at = c.mote_last_drawing(address);
    const instance = at + C.Drawing.instance;
    return {
      work: memory.u64(at + C.Drawing.work),
      leftOut: memory.u64(at + C.Drawing.leftOut),
      effect: memory.textAt(at + C.Drawing.effect),
      instance:
        memory.u64(instance) === 0
          ? undefined
          : (this.#events.find(instance) ?? this.#events.enrol(instance, undefined)),
    };
  }

  /** Those that the loaded effects name. Until one is set, a crossed box is drawn for it. */
  images(): T.ImageFile[] {
    return this.#images.list();
  }

  /** The file of one of those, from the world's `reader`. */
  readImage(path: string): Uint8Array<ArrayBuffer> {
    return this.#images.read(path);
  }

  /** Copies pixels that are not premultiplied. Undefined forgets the image. */
  setImage(path: string, pixels: T.Pixels | undefined): void {
    this.#images.set(path, pixels);
  }

  /** In a browser: reads, decodes and sets each image that is not set. If some fail, it sets the rest and throws. */
  async loadImages(): Promise<void> {
    await this.#decodeImages((path) => this.readImage(path));
  }

  async #decodeImages(
    read: (path: string) => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>> | undefined,
  ): Promise<void> {
    const unset = new Set(this.images().flatMap((image) => (image.width === 0 ? [image.path] : [])));
    const outcomes = await Promise.allSettled(
      [...unset].map(async (path) => {
        const bytes = await read(path);
        if (bytes) this.setImage(path, await decode(path, bytes));
      }),
    );
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  }

  // ---- Scripts

  /**
   * Gives a script the function that it declares with `extern fn`. Define it before you load the script. It may play,
   * steer and draw, but not load or advance. What it throws is a fault in the script, and comes out of your call.
   */
  defineExtern<const Types extends readonly T.ScalarType[] = []>(
    name: string,
    signature: T.ExternSignature<Types>,
    body: (...values: T.ExternValues<Types>) => unknown,
  ): void {
    defineExtern(this.#handle, name, signature, body as (...values: unknown[]) => unknown);
  }

  /** Calls a `def` of the script, and gives all its results. */
  call(name: string, ...values: T.Argument[]): T.Value[] {
    return callScript(this.#handle, name, values);
  }

  /** What the script drew in its last tick, for a renderer of your own. */
  drawCalls(): T.DrawCall[] {
    const { c, memory, address } = this.#handle;
    return records.collect(
      (index) => c.mote_draw_call_at(address, index),
      (at) => records.readDrawCall(memory, at),
    );
  }

  /** The script sees it from its next tick. */
  sendInput(input: T.Input): void {
    sendInput(this.#handle, input);
  }

  // ---- Snapshots and recordings

  takeSnapshot(): Snapshot {
    return new Snapshot(this.#handle, this.#events);
  }

  /** A .moterec file of what a world with `recordingBytes` has done. It is not `complete` if that room ran out. */
  recording(): { bytes: Uint8Array<ArrayBuffer>; complete: boolean } {
    const { c, memory } = this.#handle;
    return memory.scoped(() => {
      const out = memory.take(8);
      const complete = this.#handle.check(c.mote_get_recording(this.#handle.enter(), out, out + 4), FULL);
      if (!complete && memory.u32(out + 4) === 0) throw this.#handle.failure(FULL, false);
      return { bytes: memory.copy(memory.u32(out), memory.u32(out + 4)), complete };
    });
  }

  /** Begins again from the world as it is now. With `keepSeconds`, older ticks give way to newer. */
  startRecording(keepSeconds = 0): void {
    this.#handle.check(this.#handle.c.mote_start_recording(this.#handle.enter(), keepSeconds));
  }

  /** Sets what the world was doing aside, and plays a recording in its place, until `endReplay`. */
  replay(recording: Uint8Array | ArrayBuffer): void {
    const { c, memory, address } = this.#handle;
    const bytes = bytesOf(recording);
    memory.scoped(() => this.#handle.check(c.mote_replay(address, memory.takeBytes(bytes), bytes.length)));
    this.#events.beginReplay();
  }

  /** Goes forward or back to where that many ticks of the replay have run. `Infinity` is its end. */
  seek(ticks: number): void {
    const { c, address } = this.#handle;
    this.#handle.check(c.mote_seek(address, ticks === Infinity ? -1n : uint64(ticks, 'ticks')));
  }

  /** If the replay has met a rule that was corrected since it was recorded, this says which. */
  replayNotice(): string | undefined {
    const { c, memory, address } = this.#handle;
    return memory.text(c.mote_replay_notice(address)) || undefined;
  }

  endReplay(): void {
    this.#handle.check(this.#handle.c.mote_end_replay(this.#handle.address));
    this.#events.endReplay();
  }
}
