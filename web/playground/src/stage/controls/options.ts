// The font, the seed and the speed. On a narrow stage they fold away behind a button.

import { el } from '../../ui/dom.ts';
import { FONTS, MOST_SEED, SPEEDS, type Font } from '../scene.ts';
import type { SceneStore } from '../scene_store.ts';
import type { Loaded } from '../types.ts';
import { clamp } from '../view.ts';
import { iconButton, ICONS } from './widgets.ts';

const FONT_NAMES: Record<Font, string> = { unicode: 'Unicode', cp437: 'CP437', ascii: 'ASCII' };

function labelled(name: string, title: string, field: HTMLElement): HTMLElement {
  return el('label', { title }, el('span', { class: 'label' }, name), field);
}

export class Options {
  readonly element: HTMLElement;

  private readonly font = el(
    'select',
    {
      class: 'field',
      'aria-label': 'Glyphs',
      onchange: () => this.store.change({ font: FONTS[this.font.selectedIndex] }),
    },
    ...FONTS.map((font) => el('option', { value: font }, FONT_NAMES[font])),
  );
  private readonly speed = el(
    'select',
    {
      class: 'field',
      'aria-label': 'Speed',
      onchange: () => this.store.change({ speed: SPEEDS[this.speed.selectedIndex] }),
    },
    ...SPEEDS.map((speed) => el('option', { value: speed }, speed < 1 ? `1/${1 / speed}×` : `${speed}×`)),
  );
  private readonly seed = el('input', {
    class: 'field stage-seed',
    type: 'number',
    inputmode: 'numeric',
    min: 0,
    max: MOST_SEED,
    oninput: () => this.takeSeed(),
    onblur: () => this.showSeed(),
  });
  private readonly dice = iconButton(ICONS.dice, 'Next seed', 'N', () => this.nudgeSeed(1));
  private readonly opener = iconButton(ICONS.options, 'Stage options', '', () => this.open(!this.isOpen));
  private readonly seedField = el('div', {}, labelled('Seed', 'Chooses the random numbers', this.seed), this.dice);

  constructor(private readonly store: SceneStore) {
    const fields = el(
      'div',
      { class: 'stage-fields' },
      labelled('Glyphs', 'The glyphs that your font has. Others get stand-ins.', this.font),
      this.seedField,
      labelled('Speed', 'Speed (- and +)', this.speed),
    );
    this.element = el('div', { class: 'stage-options' }, this.opener, fields);
    this.element.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape' || !this.isOpen) return;
      this.open(false);
      this.opener.focus();
    });
    for (const name of ['pointerdown', 'focusin']) {
      document.addEventListener(name, (event) => this.element.contains(event.target as Node) || this.open(false));
    }
    this.open(false);
  }

  show(loaded: Loaded): void {
    const { font, speed } = this.store.scene;
    this.font.value = font;
    this.speed.value = String(speed);
    this.seedField.hidden = loaded.kind === 'recording';
    if (document.activeElement !== this.seed) this.showSeed();
  }

  nudgeSeed(by: number): void {
    if (!this.seedField.hidden) this.store.change({ seed: (this.store.scene.seed + by) >>> 0 });
  }

  nudgeSpeed(by: number): void {
    this.store.change({ speed: SPEEDS[clamp(SPEEDS.indexOf(this.store.scene.speed) + by, 0, SPEEDS.length - 1)] });
  }

  private get isOpen(): boolean {
    return this.opener.getAttribute('aria-expanded') === 'true';
  }

  private open(open: boolean): void {
    this.opener.setAttribute('aria-expanded', String(open));
  }

  private takeSeed(): void {
    const { valid } = this.seed.validity;
    this.seed.setAttribute('aria-invalid', String(!valid));
    if (valid && this.seed.value) this.store.change({ seed: this.seed.valueAsNumber }, this.seed);
  }

  private showSeed(): void {
    this.seed.value = String(this.store.scene.seed);
    this.seed.removeAttribute('aria-invalid');
  }
}
