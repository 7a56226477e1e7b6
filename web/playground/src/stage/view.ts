// The part of the world that is shown, and how large.

import { FLOORS, type FloorName } from './scene.ts';

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}

export interface View extends Rect {
  space: 'cells' | 'pixels';
  /** A unit's height over its width: 2 for text, as in a terminal. */
  tallness: number;
}

export const SCRIPT_VIEW: View = { space: 'pixels', x: 0, y: 0, width: 800, height: 600, tallness: 1 };

export function viewOf(floor: FloorName): View {
  const { columns, rows, unit } = FLOORS[floor];
  const space = floor === 'pixels' ? 'pixels' : 'cells';
  return { space, x: 0, y: 0, width: columns * unit, height: rows * unit, tallness: floor === 'text' ? 2 : 1 };
}

/** The width of a unit in pixels, for the view to fit the room. Cells get whole pixels, so that they stay sharp. */
export function scaleToFit(view: View, room: Size): number {
  const scale = Math.min(room.width / view.width, room.height / (view.height * view.tallness));
  return view.space === 'cells' ? Math.max(1, Math.floor(scale)) : scale;
}

/** The squares of pixel art show seams unless their edges fall between pixels. */
export function seamless(scale: number): number {
  return scale < 0.75 ? scale : Math.round(scale);
}

export function sizeAt(view: View, scale: number): Size {
  return {
    width: Math.max(1, Math.round(view.width * scale)),
    height: Math.max(1, Math.round(view.height * view.tallness * scale)),
  };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
