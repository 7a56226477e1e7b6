// The row below the picture: play, step and scrub.

import { el, icon } from '../../ui/dom.ts';
import type { Command, Status } from '../protocol.ts';
import { prefersReducedMotion } from '../visibility.ts';
import { iconButton, ICONS, setText } from './widgets.ts';

export class Transport {
  readonly element: HTMLElement;
  paused = false;

  private readonly toggle = iconButton(ICONS.pause, 'Pause', 'Space', () => this.pause(!this.paused));
  private readonly stop = iconButton(ICONS.stop, 'Let it end', 'X', () => this.send({ type: 'stop' }));
  private readonly scrubber = el('input', {
    type: 'range',
    'aria-label': 'Tick',
    min: 0,
    max: 0,
    // Otherwise the thumb would run on from under the finger.
    onpointerdown: () => this.pause(true),
    oninput: () => this.seek(this.scrubber.valueAsNumber),
  });
  private readonly tick = el('span', { class: 'figure stage-tick', title: 'The tick that shows, and the last' });

  constructor(private readonly send: (command: Command) => void) {
    this.element = el(
      'div',
      { class: 'stage-bar', role: 'group', 'aria-label': 'Time' },
      this.toggle,
      iconButton(ICONS.back, 'Step back', 'comma', () => this.step(-1)),
      iconButton(ICONS.forward, 'Step forward', 'full stop', () => this.step(1)),
      this.scrubber,
      this.tick,
      this.stop,
      iconButton(ICONS.restart, 'Restart', 'R', () => this.send({ type: 'restart' })),
    );
    this.reset();
  }

  reset(): void {
    this.pause(prefersReducedMotion());
    this.stop.hidden = true;
    this.showTick(0, 0, false);
  }

  pause(paused: boolean): void {
    this.paused = paused;
    const label = paused ? 'Play' : 'Pause';
    this.toggle.setAttribute('aria-label', label);
    this.toggle.title = `${label} (Space)`;
    this.toggle.classList.toggle('stage-waiting', paused);
    this.toggle.replaceChildren(icon(paused ? ICONS.play : ICONS.pause));
    this.send({ type: 'pause', paused });
  }

  step(by: number): void {
    this.pause(true);
    this.send({ type: 'step', by });
  }

  show(status: Status, canStop: boolean): void {
    this.stop.hidden = !canStop;
    this.element.setAttribute('aria-busy', String(status.seeking));
    if (!status.seeking) this.showTick(Math.max(0, status.ticks - 1), Math.max(0, status.span - 1), status.endless);
  }

  private seek(tick: number): void {
    this.pause(true);
    this.send({ type: 'seek', ticks: tick + 1 });
  }

  /** Ticks count from 0, as in the language and in `mote trace`. */
  private showTick(tick: number, last: number, endless: boolean): void {
    this.scrubber.max = String(last);
    this.scrubber.value = String(tick);
    this.scrubber.style.setProperty('--filled', `${last > 0 ? (100 * tick) / last : 0}%`);
    setText(this.tick, `${String(tick).padStart(String(last).length)}/${endless ? '∞' : last}`);
  }
}
