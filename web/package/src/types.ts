// The plain data that goes into and comes out of a world. x grows to the right, and y downwards.
import type { Instance } from './instance.js';

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export interface Box {
  min: Point;
  max: Point;
}

/** A name from CSS, `'#rgb'`, `'#rrggbb'`, `'#rrggbbaa'`, `'rgb(r, g, b)'`, `0xrrggbb`, or 3 or 4 channels from 0 to 255. */
export type Color = string | number | readonly number[];

/** Red, green, blue and alpha, from 0 to 255. */
export type Rgba = [number, number, number, number];

/** RGBA, row by row. An `ImageData` is one. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array;
}

export type ScalarType = 'int' | 'float' | 'bool' | 'color' | 'vec2' | 'atom' | 'text';
export type ValueType = ScalarType | 'int[]' | 'float[]' | 'color[]';

/** What Mote gives. A colour is `'#rrggbbaa'`, an atom is its name, and an int past 2^53 is a bigint. */
export type Value = number | bigint | boolean | string | Point | number[] | string[];

/** What Mote takes. The parameter's type settles what a number, string or array means. */
export type ValueInput = number | bigint | boolean | string | Point | readonly Color[];

/** What a script's function takes. A plain string is text, so a colour or an atom has to say that it is one. */
export type Argument = number | bigint | boolean | string | Point | { color: Color } | { atom: string };

export type FileContent = string | Uint8Array | ArrayBuffer;

/** Leave one out, or give 0, for its default. */
export interface WorldOptions {
  seed?: number;
  /** Glide between ticks in meshes and pixels, so that a slow effect is smooth at any frame rate. */
  interpolate?: boolean;
  /** 0.25: the most that one `advance` runs. */
  catchUpSeconds?: number;

  /** 16,384. What does not fit a capacity is dropped, and shows in `counts`. */
  particles?: number;
  /** 1,024 */
  instances?: number;
  /** 4,096 */
  emitters?: number;
  /** 4,096 waiting to be polled. The oldest gives way. */
  events?: number;
  /** 16,384, in the areas, targets, paths and text of all instances. */
  areaCells?: number;
  /** 16,384, for all instances with `reportCells`. */
  reachedCells?: number;
  /** 16,384 from `listCells`. */
  listedCells?: number;
  /** 16,384 by a script in one tick. */
  drawCalls?: number;

  /** 4 MiB in one file. */
  sourceBytes?: number;
  /** 64, and no more. */
  importDepth?: number;
  /** 200, and no more. */
  nesting?: number;
  /** 200 million in one call of a script. */
  scriptSteps?: number;
  /** 1,000 */
  callDepth?: number;
  /** 2 MiB. This and the three arenas are taken when the first script loads. */
  stackBytes?: number;
  /** 1 MiB */
  frameBytes?: number;
  /** 4 MiB */
  scriptBytes?: number;
  /** 16 MiB */
  persistentBytes?: number;
  /** 1,000 million: the most that one call may do, in units of about a nanosecond. */
  work?: number;
  /** Check a source's script, but never run it. */
  withoutScripts?: boolean;

  /** Room to record in. With none, the world does not record. */
  recordingBytes?: number;
  /** Record nothing until `startRecording`. */
  recordLater?: boolean;
  /** 512 MiB: the most memory that a replay may take. */
  replayBytes?: number;
  /** 500 million: the most script steps, or their worth, between two ticks of a replay. */
  replayWork?: number;

  /** One of `Mote.instructionSets`. Only the speed depends on it. */
  instructionSet?: string;
  /** Gets each line that a script prints. It cannot call the world. */
  print?: (line: string) => void;
  /** Gives the files for `loadFile`, imports and images, or undefined if there is none. It cannot call the world. */
  reader?: (path: string) => FileContent | undefined;
}

/** All but `text` is the source's own, so escape it for wherever you show it. */
export interface Diagnostic {
  severity: 'error' | 'warning' | 'note';
  /** Its kind, such as `'unknown-name'`, which stays the same when the wording changes. Empty for a note. */
  code: string;
  file: string;
  /** From 1, or 0 if it is about the whole file. */
  line: number;
  /** From 1. This and `length` count code points. */
  column: number;
  length: number;
  message: string;
  sourceLine: string;
  hint: string;
  /** All of it as the command prints it, safe on a terminal. */
  text: string;
}

/** What a load found. */
export interface Source {
  /** All that were read or looked for. */
  files: string[];
  /** In order, with its templates and what it imports. */
  effects: string[];
  hasScript: boolean;
  /** The script is more than functions: it has statements, `main` or a hook. */
  runsItself: boolean;
  diagnostics: Diagnostic[];
}

export interface Parameter {
  name: string;
  type: ValueType;
  default: Value;
}

export interface Effect {
  name: string;
  description: string;
  tickRate: number;
  /** Its unit is a pixel, and not a cell. */
  inPixels: boolean;
  /** It ends only when stopped. */
  looping: boolean;
  file: string;
  /** Its definition. */
  source: string;
  /** By the source that was loaded. */
  imported: boolean;
  takesPath: boolean;
  takesArea: boolean;
  takesText: boolean;
}

/** What the game shows in one cell. */
export interface TextCell extends Point {
  /** A character, or its code point. */
  glyph: string | number;
  /** White. */
  fg?: Color;
  /** Transparent. */
  bg?: Color;
}

export interface PlayOptions {
  /** 0, 0 */
  origin?: Point;
  /** The origin. */
  target?: Point;
  parameters?: Readonly<Record<string, ValueInput>>;
  /** The cells that it fills. */
  area?: readonly Point[];
  /** What it reads with `target_at`. */
  targets?: readonly Point[];
  /** Your line of fire, in order and without the caster's cell. */
  path?: readonly Point[];
  /** What is there now, for an effect that dissolves or shatters it. */
  text?: readonly TextCell[];
  /** With none, each play looks different from the last. */
  seed?: number;
  /** Raise a `'reached'` event for each cell that it touches. */
  reportCells?: boolean;
  /** When its source is reloaded, it starts on the new code and catches up. */
  followsReloads?: boolean;
  /** Yours. It is the instance's `tag`. Only a whole number is recorded. */
  tag?: unknown;
}

export interface Pose {
  /** Radians about the origin; 0. */
  rotation?: number;
  /** 1. A negative one flips it. */
  scale?: number | Point;
  /** Multiplies its colours; white. */
  tint?: Color;
}

export interface Grid {
  width: number;
  height: number;
  /**
   * A byte for each cell, which is set if it is not 0. The world sees each later change to the array.
   * A function is asked once for each cell, now.
   */
  cells: Uint8Array | Uint8ClampedArray | Int8Array | ((x: number, y: number) => boolean);
  /** In bytes; 1. */
  cellStride?: number;
  /** In bytes; `width * cellStride`. */
  rowStride?: number;
  /** A cell is set if its byte is 0: walls from your `walkable` or `transparent`. */
  inverted?: boolean;
  /** For walls: a line may pass between two that touch at a corner. */
  openCorners?: boolean;
}

/** A copy of a grid: row by row, 1 where a cell is set and 0 elsewhere. */
export interface GridCopy {
  width: number;
  height: number;
  cells: Uint8Array;
  openCorners: boolean;
}

export interface WorldMap {
  bounds: Rect;
  walls: GridCopy | undefined;
  sight: GridCopy | undefined;
}

export interface WorldEvent {
  /** In a world with no `work` of its own, the last comes as a signal named `'overspent'`. */
  kind: 'signal' | 'finished' | 'reached' | 'overspent';
  instance: Instance;
  /** The instance's, from 0. */
  tick: number;
  /** That of the signal, or of the effect that overspent. Otherwise empty. */
  name: string;
  value: number;
  position: Point;
  /** That of `position`. */
  cell: Point;
}

export interface Progress {
  /** The world's time. */
  seconds: number;
  /** When `step` would tick, on that clock. Undefined if nothing is left to. */
  nextTick: number | undefined;
  scriptRuns: boolean;
  /** It has `on_tick` or `on_draw`. */
  scriptAnimates: boolean;
  particleTicks: number;
  work: number;
  /** The particles and emitters that have found no room. */
  dropped: number;
}

export interface Counts {
  particles: number;
  emitters: number;
  instances: number;
  ticks: number;
  droppedParticles: number;
  droppedEmitters: number;
  droppedEvents: number;
  droppedDrawCalls: number;
  droppedListedCells: number;
  /** The length of the recording that is playing, if one is. */
  replayTicks: number;
}

export interface Digest {
  hash: bigint;
  /** How many particles it covers. */
  drawn: number;
  /** The unit of the bottom particles, if there are any. */
  inCells: boolean;
  inPixels: boolean;
}

/** The glyphs that you have. An array has the code point of each tile, or 0 for none. */
export type Font = 'unicode' | 'ascii' | 'cp437' | 'tcod' | readonly number[];

export interface DrawOptions {
  /** Only these layers, both included. A script's shapes are in layer 0. */
  lowestLayer?: number;
  highestLayer?: number;
  /** Only this one's particles. */
  instance?: Instance;
  /** `'auto'`: the call that draws layer 0 adds the light of all layers. */
  light?: 'auto' | 'off' | 'only';
  /** For pixel art: particles land on whole pixels. */
  wholePixels?: boolean;
  /** Leave out a script's text and glyphs. */
  withoutText?: boolean;
  /** Leave out all that a script draws. */
  withoutScript?: boolean;
}

export interface CellOptions extends DrawOptions {
  /** The cell of the world that the top left one shows. */
  camera?: Point;
}

export interface ViewOptions extends DrawOptions {
  /** A point lands on `(point - camera) * scale`. For a cell, that is its top left corner. */
  camera?: Point;
  /** 1. For effects of cells, the size of a cell in pixels. */
  scale?: number | Point;
}

export interface PixelOptions extends ViewOptions {
  /** Gives `width * height` bytes, 255 where the glyph covers the pixel. With none, glyphs are left out. */
  glyphBitmap?: (glyph: number, width: number, height: number) => Uint8Array | undefined;
}

/** A texture of equal tiles, numbered row by row. */
export interface Atlas {
  columns: number;
  rows: number;
}

export interface MeshOptions extends ViewOptions {
  /** `'quads'`: batches, and a quad for each particle. `'batches'`: triangles alone. `'runs'`: not premultiplied. */
  layout?: 'quads' | 'batches' | 'runs';
  /** Its width and height in pixels. What is outside is left out. */
  screen?: Point;
  sprites?: Atlas;
  glyphs?: Atlas;
  /** For an atlas that you fill as you go: the glyph's tile, or -1. `narrow` is for a script's text. */
  tileOfGlyph?: (glyph: number, narrow: boolean) => number;
}

/** What one draw call can draw: quads or triangles, never both. Indices count from the mesh's first vertex. */
export interface Batch {
  blend: 'alpha' | 'add' | 'premultiplied' | 'multiply' | 'screen';
  texture: 'shapes' | 'sprites' | 'glyphs' | 'stock' | 'image';
  /** For the texture `'image'`: what `setImage` was given. It is another object each time that is called. */
  image: Pixels | undefined;
  /** Take the nearest texel. */
  pixelArt: boolean;
  firstIndex: number;
  indexCount: number;
  firstVertex: number;
  vertexCount: number;
  firstQuad: number;
  quadCount: number;
}

/** The arrays are longer than their counts. They are the engine's memory: use them before you next call Mote. */
export interface Mesh {
  /** 20 bytes each: x and y as floats, RGBA, and u and v as floats. */
  readonly vertices: Uint8Array;
  readonly vertexCount: number;
  readonly indices: Uint32Array;
  readonly indexCount: number;
  /** 32 bytes each, for `shaderSource('quads')`. */
  readonly quads: Uint8Array;
  readonly quadCount: number;
  readonly batches: readonly Readonly<Batch>[];
  readonly batchCount: number;
  /** Shapes that found no room, once the mesh had grown as far as it will. */
  readonly dropped: number;
}

/**
 * `bg` is premultiplied: a channel comes to `bg + yours * (255 - bg[3]) / 255`. A glyph of 0 keeps yours, and `fg`
 * then goes over its colour in the same way.
 */
export interface TouchedCell extends Point {
  glyph: number;
  fg: Rgba;
  bg: Rgba;
}

/** How the last drawing call went. */
export interface Drawing {
  work: number;
  /** Particles, lights and shapes that `work` did not cover. If there are any, the rest says who cost most. */
  leftOut: number;
  /** Undefined for the script. */
  instance: Instance | undefined;
  effect: string;
}

/** An image that an effect names. Its sides are 0 until it is set. */
export interface ImageFile {
  path: string;
  width: number;
  height: number;
}

export interface DrawCall {
  /** Such as `'circle'` or `'text'`. */
  name: string;
  arguments: number[];
  color: Rgba;
  text: string;
}

export interface ExternSignature<Types extends readonly ScalarType[] = readonly ScalarType[]> {
  parameters?: Types;
  result?: ScalarType;
}

/** What an extern with those parameters gets. An int past 2^53 comes as a bigint, in spite of this. */
export type ExternValues<Types extends readonly ScalarType[]> = {
  -readonly [I in keyof Types]: {
    int: number;
    float: number;
    bool: boolean;
    color: string;
    vec2: Point;
    atom: string;
    text: string;
  }[Types[I]];
};

/** Keys, buttons and axes have raylib's numbers. The mouse's buttons are 0 left, 1 right and 2 middle. */
export type Input =
  | { type: 'key'; key: string | number; down: boolean }
  | { type: 'mouse-button'; button: number; down: boolean }
  | { type: 'mouse'; x: number; y: number }
  | { type: 'gamepad'; gamepad: number; connected: boolean }
  | { type: 'gamepad-button'; gamepad: number; button: number; down: boolean }
  | { type: 'gamepad-axis'; gamepad: number; axis: number; value: number }
  | { type: 'focus'; focused: boolean }
  | { type: 'screen'; width: number; height: number };
