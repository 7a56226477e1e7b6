// Chooses what a drag on the picture does, and undoes it.

import { el, icon } from '../../ui/dom.ts';
import { MOST_TEXT } from '../scene.ts';
import type { SceneStore } from '../scene_store.ts';
import { floorOf } from '../setting.ts';
import type { EffectInfo } from '../types.ts';
import type { Tool } from './arranger.ts';
import { iconButton, ICONS, setText } from './widgets.ts';

interface ToolFacts {
  label: string;
  clears: string;
  hint: string;
  keys: string;
}

const HINT_MILLISECONDS = 4000;
const PAINTING_KEYS = 'Arrows move the cursor, Enter fills or empties, Shift and an arrow draws on.';
const TOOLS: Record<Tool, ToolFacts> = {
  aim: {
    label: 'Aim',
    clears: 'Put the origin and the target back',
    hint: 'Drag the origin and the target.',
    keys: 'Arrows move the target, and with Shift the origin.',
  },
  walls: {
    label: 'Walls',
    clears: 'Clear the walls',
    hint: 'Drag to build. Start on a wall to knock down.',
    keys: PAINTING_KEYS,
  },
  area: {
    label: 'Area',
    clears: 'Clear the area',
    hint: 'Paint the cells that the effect should fill.',
    keys: PAINTING_KEYS,
  },
  text: {
    label: 'Text',
    clears: 'Put the sample back',
    hint: 'Drag to place the text.',
    keys: 'Arrows move the text.',
  },
};
const NAMES = Object.keys(TOOLS) as Tool[];

function whyNot(tool: Tool, effect: EffectInfo): string | undefined {
  if (tool === 'area' && !effect.takesArea) return 'This effect reads no area. One that does is frost_breath.';
  if (tool === 'text' && floorOf(effect) !== 'text') return 'This effect reads no text. One that does is shatter.';
  return undefined;
}

export class Toolbox {
  readonly element: HTMLElement;
  /** The hint and the field for text, which lie over the picture. */
  readonly overlay: HTMLElement;
  readonly keysHint = el('span', { class: 'stage-hint stage-keys-hint', id: 'stage-keys' });
  tool: Tool = 'aim';

  private effect: EffectInfo | undefined;
  private hintTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly hint = el('span', { class: 'stage-hint', role: 'status' });
  private readonly buttons = NAMES.map((tool, index) =>
    el(
      'button',
      {
        type: 'button',
        class: 'button quiet stage-tool',
        'aria-label': TOOLS[tool].label,
        title: `${TOOLS[tool].label} (${index + 1})`,
        onclick: () => this.choose(index),
      },
      icon(ICONS[tool]),
      el('span', {}, TOOLS[tool].label),
    ),
  );
  private readonly clearButton = iconButton(ICONS.clear, '', '', () => this.clear());
  private readonly undoButton = iconButton(ICONS.undo, 'Undo on the stage', 'Ctrl+Z', () => this.store.undo());
  private readonly words = el('textarea', {
    class: 'field stage-words',
    'aria-label': 'Text to play on',
    placeholder: 'Type the text to play on',
    maxlength: MOST_TEXT,
    rows: 2,
    wrap: 'off',
    spellcheck: 'false',
    autocapitalize: 'off',
    oninput: () => this.store.change({ words: this.words.value || undefined }, this.words),
  });

  constructor(
    private readonly store: SceneStore,
    private readonly onChoose: () => void,
  ) {
    this.element = el(
      'div',
      { class: 'stage-tools', role: 'group', 'aria-label': 'Tools' },
      ...this.buttons,
      this.clearButton,
      this.undoButton,
    );
    this.overlay = el('div', { class: 'stage-guide' }, this.words, this.hint, this.keysHint);
  }

  show(effect: EffectInfo | undefined): void {
    this.effect = effect;
    this.element.hidden = this.overlay.hidden = !effect;
    if (!effect) return;
    if (whyNot(this.tool, effect)) this.tool = 'aim';
    NAMES.forEach((tool, index) => {
      this.buttons[index].setAttribute('aria-pressed', String(tool === this.tool));
      this.buttons[index].classList.toggle('stage-unused', whyNot(tool, effect) !== undefined);
    });
    const { clears, keys } = TOOLS[this.tool];
    this.clearButton.setAttribute('aria-label', (this.clearButton.title = clears));
    this.undoButton.classList.toggle('stage-unused', !this.store.canUndo);
    setText(this.keysHint, keys);
    this.words.hidden = this.tool !== 'text';
    const words = this.store.scene.words ?? '';
    if (this.words.value !== words) this.words.value = words;
  }

  choose(index: number): void {
    if (!this.effect) return;
    const tool = NAMES[index];
    const refusal = whyNot(tool, this.effect);
    this.showHint(refusal ?? TOOLS[tool].hint);
    if (refusal) return;
    this.tool = tool;
    this.onChoose();
  }

  private showHint(text: string): void {
    setText(this.hint, text);
    clearTimeout(this.hintTimer);
    this.hintTimer = setTimeout(() => setText(this.hint, ''), HINT_MILLISECONDS);
  }

  private clear(): void {
    if (!this.effect) return;
    if (this.tool === 'text') return this.store.change({ words: undefined, wordsAt: undefined });
    const floor = floorOf(this.effect);
    const cleared = this.tool === 'aim' ? { origin: undefined, target: undefined } : { [this.tool]: [] };
    this.store.change({ [floor]: { ...this.store.scene[floor], ...cleared } });
  }
}
