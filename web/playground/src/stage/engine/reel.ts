// Plays the thumbnails that are in view, within a share of one processor.

import type { Mote } from 'mote-particles';

import type { ThumbnailCommand, ThumbnailReport } from '../protocol.ts';
import type { EffectInfo } from '../types.ts';
import { describeEffect } from './mote.ts';
import { SharedGpu } from './painter.ts';
import { Thumbnail } from './thumbnail.ts';

/** With the wait for the screen that follows, this makes 30 frames a second. */
const FRAME_MILLISECONDS = 22;
const MOST_WAIT_MILLISECONDS = 1000;
/** Of the time. Each card has an equal part of it, so one that is dear moves less smoothly, and slows no other. */
const BUSY_SHARE = 0.5;
const MOST_OPENING_MILLISECONDS = 100;
const MOST_CATCH_UP_SECONDS = 0.15;
/** Those out of view that keep their worlds and pictures, for when the user scrolls back. */
const MOST_SPARE = 24;

interface Card {
  effect: string;
  canvas: OffscreenCanvas;
  width: number;
  seen: boolean;
  playing: boolean;
  /** When it may next be painted, if it is playing. */
  due: number;
  thumbnail?: Thumbnail;
}

export class Reel {
  private readonly cards = new Map<number, Card>();
  /** The longest out of view is first. */
  private readonly spare = new Map<number, Card>();
  private readonly gpu = new SharedGpu();
  private scheduled = false;
  private lastFrame: number | undefined;

  constructor(
    private readonly mote: Mote,
    private readonly report: (report: ThumbnailReport) => void,
  ) {}

  obey(command: ThumbnailCommand): void {
    if (command.type === 'catalogue') return this.report({ type: 'catalogue', effects: this.catalogue() });
    if (command.type === 'add')
      return void this.cards.set(command.id, { ...command, width: 0, due: 0, seen: false, playing: false });
    const { id, seen, playing, width } = command;
    const card = this.cards.get(id);
    if (!card) return;
    if (seen && card.playing && !playing) card.thumbnail?.pose();
    Object.assign(card, { seen, playing, width });
    this.spare.delete(id);
    if (!seen && card.thumbnail) this.setAside(id, card);
    this.schedule(0);
  }

  private catalogue(): EffectInfo[] {
    const world = this.mote.createWorld({ particles: 1 });
    world.loadLibrary();
    const effects = world.effects().map((effect) => describeEffect(world, effect));
    world.dispose();
    return effects;
  }

  private setAside(id: number, card: Card): void {
    this.spare.set(id, card);
    if (this.spare.size <= MOST_SPARE) return;
    const [[oldestId, oldest]] = this.spare;
    this.spare.delete(oldestId);
    oldest.thumbnail?.dispose();
    oldest.thumbnail = undefined;
    oldest.canvas.width = oldest.canvas.height = 1;
    this.report({ type: 'drawn', id: oldestId, drawn: false });
  }

  private schedule(delay: number): void {
    if (this.scheduled) return;
    this.scheduled = true;
    // A frame is granted only as fast as the graphics card keeps up.
    setTimeout(() => requestAnimationFrame(() => this.frame()), delay);
  }

  private frame(): void {
    const began = performance.now();
    const seconds = Math.min((began - (this.lastFrame ?? began)) / 1000, MOST_CATCH_UP_SECONDS);
    const seen = [...this.cards].filter(([, card]) => card.seen);
    for (const [, card] of seen) {
      if (card.playing) card.thumbnail?.advance(seconds);
      if (card.playing && began < card.due) continue;
      const before = performance.now();
      card.thumbnail?.paint(card.width);
      card.due = began + Math.min(((performance.now() - before) * seen.length) / BUSY_SHARE, MOST_WAIT_MILLISECONDS);
    }
    const waiting = this.open(seen.filter(([, card]) => !card.thumbnail));

    const moving = seen.some(([, card]) => card.playing);
    this.lastFrame = moving ? began : undefined;
    this.scheduled = false;
    if (waiting) this.schedule(0);
    else if (moving) this.schedule(FRAME_MILLISECONDS - (performance.now() - began));
  }

  /** A few at a time, so that the others keep moving. True if some still wait. */
  private open(cards: [number, Card][]): boolean {
    const deadline = performance.now() + MOST_OPENING_MILLISECONDS;
    for (const [id, card] of cards) {
      if (performance.now() > deadline) return true;
      try {
        card.thumbnail = new Thumbnail(this.mote, card.effect, card.canvas, this.gpu);
        card.thumbnail.paint(card.width);
        this.report({ type: 'drawn', id, drawn: true });
      } catch (error) {
        this.cards.delete(id);
        console.error(`There is no picture of ${card.effect}:`, error);
      }
    }
    return false;
  }
}
