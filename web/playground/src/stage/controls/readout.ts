// Counts and cost, and what lies over the picture: notes, a script's lines, and the fault that holds it.

import { el } from '../../ui/dom.ts';
import type { Status } from '../protocol.ts';
import type { Fault } from '../types.ts';
import { setText } from './widgets.ts';

// Figures that change faster than this cannot be read.
const REFRESH_MILLISECONDS = 200;

function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

function milliseconds(time: number | undefined): string {
  return time === undefined ? '–' : `${time.toFixed(time < 1 ? 2 : 1)} ms`;
}

export interface FaultActions {
  reveal(fault: Fault): void;
  retry(): void;
}

export class Readout {
  readonly overlay: HTMLElement;
  readonly figures: HTMLElement;

  private readonly counts = el('span', { class: 'stage-counts' });
  private readonly cost = el('span', { class: 'stage-cost' });
  private readonly hash = el('span', { class: 'stage-hash', title: 'Of this tick. It is the same on every machine.' });
  private readonly notes = el('div', { class: 'stage-notes', role: 'status' });
  private readonly printed = el('pre', {
    class: 'stage-printed',
    tabindex: 0,
    'aria-label': 'Printed lines',
    hidden: true,
  });
  private readonly fault = el('div', { class: 'stage-fault', role: 'alert' });
  private refreshed = 0;

  constructor(private readonly actions: FaultActions) {
    this.figures = el('div', { class: 'stage-figures figure' }, this.counts, this.cost, this.hash);
    this.overlay = el('div', { class: 'stage-readout' }, this.notes, this.fault, this.printed);
  }

  clear(): void {
    for (const part of [this.counts, this.cost, this.hash, this.notes]) setText(part, '');
    this.showPrinted([]);
  }

  show(status: Status): void {
    setText(this.notes, status.notes.join('\n'));
    setText(this.hash, status.hash ? `hash ${status.hash}` : '');
    if (!status.hash && performance.now() - this.refreshed < REFRESH_MILLISECONDS) return;
    this.refreshed = performance.now();
    setText(this.counts, `${counted(status.particles, 'particle')} · ${counted(status.emitters, 'emitter')}`);
    const draw = `${milliseconds(status.drawMilliseconds)}${status.software ? ' without WebGL2' : ''}`;
    setText(this.cost, `tick ${milliseconds(status.tickMilliseconds)} · draw ${draw}`);
  }

  showPrinted(lines: string[]): void {
    this.printed.hidden = lines.length === 0;
    setText(this.printed, lines.join('\n'));
    this.printed.scrollTop = this.printed.scrollHeight;
  }

  showFault(fault: Fault | undefined): void {
    if (!fault) return this.fault.replaceChildren();
    const button = (label: string, onclick: () => void): HTMLElement =>
      el('button', { type: 'button', class: 'button', onclick }, label);
    this.fault.replaceChildren(
      el('p', {}, fault.message),
      el(
        'div',
        {},
        fault.line !== undefined && button(`Show line ${fault.line}`, () => this.actions.reveal(fault)),
        button('Run again', () => this.actions.retry()),
      ),
    );
  }
}
