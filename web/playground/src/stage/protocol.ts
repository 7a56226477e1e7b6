// What the page and its workers say to each other.

import type { Scene } from './scene.ts';
import type { EffectInfo, Fault, Files, LoadResult, Parameters } from './types.ts';
import type { Size, View } from './view.ts';

export type ScriptInput =
  | { kind: 'key'; name: string; down: boolean }
  | { kind: 'button'; button: number; down: boolean }
  | { kind: 'mouse'; x: number; y: number }
  | { kind: 'focus'; down: boolean };

export type Programme =
  | { kind: 'source'; name: string; source: string; files: Files; effect: string | undefined }
  | { kind: 'recording'; name: string; bytes: Uint8Array; files: Files };

export type Command =
  | { type: 'canvases'; cells: OffscreenCanvas; pixels: OffscreenCanvas }
  | { type: 'room'; room: Size }
  | { type: 'visible'; visible: boolean }
  | { type: 'load'; programme: Programme; parameters: Parameters }
  | { type: 'clear' }
  | { type: 'scene'; scene: Scene }
  | { type: 'parameters'; parameters: Parameters }
  | { type: 'pause'; paused: boolean }
  | { type: 'seek'; ticks: number }
  | { type: 'step'; by: number }
  | { type: 'restart' }
  | { type: 'stop' }
  | { type: 'input'; input: ScriptInput }
  | { type: 'film' }
  | { type: 'cancel film' }
  | { type: 'ping' };

/** Sent with each picture. */
export interface Status {
  view: View;
  /** How many ticks have run, and how many the scrubber spans. */
  ticks: number;
  span: number;
  endless: boolean;
  /** It is on its way to another tick. */
  seeking: boolean;
  particles: number;
  emitters: number;
  tickMilliseconds: number | undefined;
  drawMilliseconds: number | undefined;
  /** Only while it stands still. */
  hash: string | undefined;
  /** It is drawn without WebGL2. */
  software: boolean;
  /** A recording has played to its end with every hash as it was recorded. */
  verified: boolean;
  notes: string[];
  fault: Fault | undefined;
}

export type Report =
  | { type: 'loaded'; result: LoadResult }
  | { type: 'status'; status: Status }
  | { type: 'printed'; lines: string[] }
  | { type: 'filming'; done: number }
  | { type: 'filmed'; result: Blob | string }
  /** One that is not busy does nothing until its next command, and so need not be watched. */
  | { type: 'pong'; busy: boolean }
  | { type: 'broken'; message: string };

export type ThumbnailCommand =
  | { type: 'catalogue' }
  | { type: 'add'; id: number; effect: string; canvas: OffscreenCanvas }
  | { type: 'show'; id: number; seen: boolean; playing: boolean; width: number };

export type ThumbnailReport =
  | { type: 'catalogue'; effects: EffectInfo[] }
  | { type: 'drawn'; id: number; drawn: boolean }
  | { type: 'broken'; message: string };
