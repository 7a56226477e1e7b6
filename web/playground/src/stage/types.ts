import type { Scene } from './scene.ts';

export interface Point {
  x: number;
  y: number;
}

/** A colour is the number 0xRRGGBBAA, and an atom has no colon. */
export type ParameterValue = number | boolean | string | Point | number[];
export type ParameterType =
  'int' | 'float' | 'bool' | 'color' | 'vec2' | 'atom' | 'text' | 'int[]' | 'float[]' | 'color[]';

export interface ParameterInfo {
  name: string;
  type: ParameterType;
  /** The default. */
  value: ParameterValue;
}

export interface EffectInfo {
  name: string;
  description: string;
  /** Where it is written, and its definition there. */
  file: string;
  source: string;
  space: 'cells' | 'pixels';
  tickRate: number;
  looping: boolean;
  takesPath: boolean;
  takesArea: boolean;
  takesText: boolean;
  parameters: ParameterInfo[];
}

export type Parameters = Record<string, ParameterValue>;

/** What a source may import, and the images that it may name, by path. */
export type Files = ReadonlyMap<string, string | Uint8Array>;

export interface LoadOptions {
  /** The source's file name, for messages. */
  name?: string;
  /** The effect to play. Without it, or if there is none such: the script if there is one, else the first effect. */
  effect?: string;
  /** Those that the effect lacks, or that are of another type, are passed over. */
  parameters?: Parameters;
}

export interface Loaded {
  kind: 'effect' | 'script' | 'recording' | 'nothing';
  /** The source's own effects, in order. */
  effects: EffectInfo[];
  /** The one that plays, if `kind` is 'effect'. */
  effect?: EffectInfo;
  /** That in which what plays is drawn. */
  space?: EffectInfo['space'];
  hasScript: boolean;
}

/** After a failure, what was playing plays on. `superseded` means that a later call came first: show nothing. */
export type LoadResult = { ok: true; loaded: Loaded } | { ok: false; message: string; superseded?: boolean };

/** Something that stopped play. The stage shows it itself. */
export interface Fault {
  message: string;
  file?: string;
  line?: number;
  column?: number;
  length?: number;
}

export interface StageEvents {
  /** The user changed the scene. `setScene` does not raise it. */
  scene: Scene;
  loaded: Loaded;
  /** Undefined once play goes on. */
  fault: Fault | undefined;
  /** The user asked to see where the fault is. */
  reveal: Fault;
}

export interface GifOptions {
  /** From 0 to 1. */
  onProgress?: (done: number) => void;
  signal?: AbortSignal;
}

export interface Stage {
  /** Fills the box that it is put in, controls included. It takes keys only while the focus is inside it. */
  readonly element: HTMLElement;
  readonly loaded: Loaded;
  readonly scene: Scene;

  /** Call it on every edit, and to choose another effect. Calls that pile up are dropped for the last. */
  load(source: string, files?: Files, options?: LoadOptions): Promise<LoadResult>;
  /** Replays a .moterec file, until the next `load`. The stage has a button that goes back to the source. */
  loadRecording(bytes: Uint8Array, name: string, files?: Files): Promise<LoadResult>;
  /** Forgets what is loaded: for opening another document, whose errors should not leave the last one playing. */
  clear(): void;
  /** All that differ from their defaults. */
  setParameters(parameters: Parameters): void;
  setScene(scene: Scene): void;
  /** One whole run of what is playing. It rejects with an Error whose message is for the user. */
  exportGif(options?: GifOptions): Promise<Blob>;

  /** Gives the function that stops listening. */
  on<Name extends keyof StageEvents>(name: Name, listener: (detail: StageEvents[Name]) => void): () => void;
}

export interface Thumbnails {
  /** Every effect of the library. */
  catalogue(): Promise<EffectInfo[]>;
  /** A 4:3 picture of a library effect, as wide as its parent, that plays while it is in view. */
  create(effect: string): HTMLElement;
  /** Holds every picture at its fullest moment, but for the one whose link or button has the pointer or the focus.
   *  It starts as true where the user prefers reduced motion. */
  still: boolean;
}
