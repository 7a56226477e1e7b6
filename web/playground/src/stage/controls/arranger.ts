// Moves the origin, the target and the text, and paints tiles, by pointer and by keys.

import { el } from '../../ui/dom.ts';
import { FLOORS, toRuns, type Arrangement } from '../scene.ts';
import type { SceneStore } from '../scene_store.ts';
import { cornerOfWords, settingOf, type Setting } from '../setting.ts';
import { paintTiles } from '../tiles.ts';
import type { EffectInfo, Point } from '../types.ts';
import { clamp } from '../view.ts';
import { hasModifier } from './widgets.ts';

export type Tool = 'aim' | 'walls' | 'area' | 'text';
type End = 'origin' | 'target';
type Brush = 'walls' | 'area';
type Drag = (point: Point) => void;

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function sum(a: Point, b: Point, times = 1): Point {
  return { x: a.x + b.x * times, y: a.y + b.y * times };
}

/** With no diagonal steps, so that a quick stroke leaves a wall without gaps. */
function tilesBetween(from: Point, to: Point): Point[] {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const tiles = [from];
  for (let x = 0, y = 0; x < across || y < down;) {
    if ((0.5 + x) * down < (0.5 + y) * across) x++;
    else y++;
    tiles.push({ x: from.x + x * Math.sign(to.x - from.x), y: from.y + y * Math.sign(to.y - from.y) });
  }
  return tiles;
}

export class Arranger {
  readonly element: HTMLElement;

  private tool: Tool = 'aim';
  private setting: Setting | undefined;
  private drag: { pointer: number; move: Drag } | undefined;
  private cursor: Point = { x: 20, y: 10 };
  private readonly tiles = el('canvas', { class: 'stage-tiles', 'aria-hidden': 'true' });
  private readonly cursorMark = el('div', { class: 'stage-cursor' });
  private readonly spoken = el('div', { class: 'visually-hidden', 'aria-live': 'polite' });
  private readonly handles = { origin: this.makeHandle('origin'), target: this.makeHandle('target') };

  constructor(private readonly store: SceneStore) {
    this.element = el(
      'div',
      {
        class: 'stage-surface stage-arranger',
        tabindex: 0,
        role: 'application',
        'aria-label': 'Stage',
        onpointerdown: (event: PointerEvent) => this.press(event),
        onpointermove: (event: PointerEvent) => this.move(event),
        onlostpointercapture: (event: PointerEvent) => this.release(event),
        oncontextmenu: (event: Event) => event.preventDefault(),
        onkeydown: (event: KeyboardEvent) => this.key(event),
      },
      this.tiles,
      this.cursorMark,
      this.handles.origin,
      this.handles.target,
      this.spoken,
    );
  }

  show(effect: EffectInfo | undefined, tool: Tool): void {
    this.tool = tool;
    const setting = (this.setting = effect && settingOf(this.store.scene, effect));
    this.element.hidden = !setting;
    if (!setting) return;
    Object.assign(this.element.dataset, { tool, floor: setting.floor });
    const { columns, rows, unit } = FLOORS[setting.floor];
    this.element.style.setProperty('--columns', String(columns));
    this.element.style.setProperty('--rows', String(rows));
    for (const end of ['origin', 'target'] as const) {
      const { x, y } = setting[end];
      this.handles[end].style.left = `${(100 * (x + 0.5)) / (columns * unit)}%`;
      this.handles[end].style.top = `${(100 * (y + 0.5)) / (rows * unit)}%`;
      this.handles[end].setAttribute('aria-label', `${end === 'origin' ? 'Origin' : 'Target'} at ${x}, ${y}`);
    }
    this.placeCursor(setting, this.cursor);
    this.showTiles(setting);
  }

  /** Among cells, the tiles are part of the picture itself. */
  private showTiles(setting: Setting): void {
    const { columns, rows, unit } = FLOORS[setting.floor];
    this.tiles.hidden = setting.floor !== 'pixels';
    if (this.tiles.hidden) return;
    Object.assign(this.tiles, { width: columns * unit, height: rows * unit });
    const context = this.tiles.getContext('2d');
    if (context) paintTiles(context, setting);
  }

  private makeHandle(end: End): HTMLElement {
    return el(
      'button',
      { type: 'button', class: `stage-handle stage-${end}`, 'data-end': end },
      el('span', { 'aria-hidden': 'true' }, end),
    );
  }

  private press(event: PointerEvent): void {
    if (!this.setting || this.drag) return;
    const point = this.pointOf(this.setting, event);
    const move = this.beginDrag(this.setting, point, event);
    this.drag = { pointer: event.pointerId, move };
    this.element.setPointerCapture(event.pointerId);
    move(point);
  }

  private move(event: PointerEvent): void {
    if (!this.setting) return;
    const point = this.pointOf(this.setting, event);
    this.placeCursor(this.setting, this.tileOf(this.setting, point));
    if (this.drag?.pointer === event.pointerId) this.drag.move(point);
  }

  private release(event: PointerEvent): void {
    if (this.drag?.pointer === event.pointerId) this.drag = undefined;
  }

  private beginDrag(setting: Setting, start: Point, event: PointerEvent): Drag {
    const gesture = {};
    const secondary = event.button === 2;
    if (this.tool === 'text') {
      const offset = sum(cornerOfWords(this.store.scene), start, -1);
      return (point) => this.store.change({ wordsAt: this.within(setting, sum(point, offset)) }, gesture);
    }
    if (this.tool === 'aim') {
      const held = this.endOf(event);
      const end = held ?? (secondary ? 'origin' : 'target');
      const offset = sum(held ? setting[held] : start, start, -1);
      return (point) => this.arrange(setting, { [end]: this.within(setting, sum(point, offset)) }, gesture);
    }
    const brush = this.tool;
    let last = this.tileOf(setting, start);
    const fill = !secondary && !this.isFilled(setting, brush, last);
    return (point) => {
      const tile = this.tileOf(setting, point);
      this.paint(brush, tilesBetween(last, tile), fill, gesture);
      last = tile;
    };
  }

  private key(event: KeyboardEvent): void {
    const { setting, tool } = this;
    const arrow = ARROWS[event.key];
    const paints = tool === 'walls' || tool === 'area';
    if (!setting || hasModifier(event) || !(arrow || (paints && event.key === 'Enter'))) return;
    event.preventDefault();
    if (paints) return this.paintByKey(setting, tool, arrow, event.shiftKey);
    if (!arrow) return;
    if (tool === 'text') {
      const wordsAt = this.within(setting, sum(cornerOfWords(this.store.scene), arrow));
      this.store.change({ wordsAt }, this.element);
      return this.say('Text', wordsAt);
    }
    const end = this.endOf(event) ?? (event.shiftKey ? 'origin' : 'target');
    const point = this.within(setting, sum(setting[end], arrow, Math.ceil(FLOORS[setting.floor].unit / 2)));
    this.arrange(setting, { [end]: point }, this.handles[end]);
    this.say(end, point);
  }

  /** Enter turns a tile over, and Shift with an arrow carries the tile under the cursor on to the next. */
  private paintByKey(setting: Setting, brush: Brush, arrow: Point | undefined, carries: boolean): void {
    const filled = this.isFilled(setting, brush, this.cursor);
    if (arrow) this.placeCursor(setting, sum(this.cursor, arrow));
    if (!arrow || carries) this.paint(brush, [this.cursor], arrow ? filled : !filled, {});
    this.say(this.isFilled(setting, brush, this.cursor) ? 'Filled' : 'Empty', this.cursor);
  }

  private paint(brush: Brush, tiles: Point[], fill: boolean, gesture: object): void {
    if (!this.setting) return;
    const { columns } = FLOORS[this.setting.floor];
    const layer = this.setting[brush];
    for (const { x, y } of tiles) layer[y * columns + x] = +fill;
    this.arrange(this.setting, { [brush]: toRuns(layer) }, gesture);
  }

  private arrange({ floor }: Setting, changes: Arrangement, gesture: object): void {
    this.store.change({ [floor]: { ...this.store.scene[floor], ...changes } }, gesture);
  }

  private placeCursor(setting: Setting, tile: Point): void {
    const { columns, rows } = FLOORS[setting.floor];
    this.cursor = { x: clamp(tile.x, 0, columns - 1), y: clamp(tile.y, 0, rows - 1) };
    this.cursorMark.style.translate = `${this.cursor.x * 100}% ${this.cursor.y * 100}%`;
  }

  private say(what: string, { x, y }: Point): void {
    this.spoken.textContent = `${what} at ${x}, ${y}`;
  }

  private endOf(event: Event): End | undefined {
    return (event.target as Element).closest<HTMLElement>('[data-end]')?.dataset.end as End | undefined;
  }

  private isFilled(setting: Setting, brush: Brush, { x, y }: Point): boolean {
    return setting[brush][y * FLOORS[setting.floor].columns + x] !== 0;
  }

  private pointOf(setting: Setting, event: PointerEvent): Point {
    const { columns, rows, unit } = FLOORS[setting.floor];
    const box = this.element.getBoundingClientRect();
    return {
      x: Math.floor(((event.clientX - box.left) / box.width) * columns * unit),
      y: Math.floor(((event.clientY - box.top) / box.height) * rows * unit),
    };
  }

  private tileOf(setting: Setting, point: Point): Point {
    const { unit } = FLOORS[setting.floor];
    const { x, y } = this.within(setting, point);
    return { x: Math.floor(x / unit), y: Math.floor(y / unit) };
  }

  private within(setting: Setting, { x, y }: Point): Point {
    const { columns, rows, unit } = FLOORS[setting.floor];
    return { x: clamp(x, 0, columns * unit - 1), y: clamp(y, 0, rows * unit - 1) };
  }
}
