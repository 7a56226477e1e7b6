// A swatch before each colour in the source, which opens a picker.
import { StateEffect, StateField } from '@codemirror/state';
import type { Extension } from '@codemirror/state';
import { Decoration, EditorView, WidgetType } from '@codemirror/view';

import type { Color } from '../language/protocol.ts';
import type { LanguageSession } from '../language/session.ts';
import { el } from '../ui/dom.ts';
import { changesOf, positionOf, spanOf } from './positions.ts';

interface Spot {
  from: number;
  to: number;
  color: Color;
}

const setSpots = StateEffect.define<Spot[]>();
const spots = StateField.define<Spot[]>({
  create: () => [],
  update(known, { effects, changes }) {
    for (const effect of effects) if (effect.is(setSpots)) return effect.value;
    if (changes.empty) return known;
    return known
      .map(({ from, to, color }) => ({ from: changes.mapPos(from, -1), to: changes.mapPos(to, 1), color }))
      .filter(({ from, to }) => from < to);
  },
});

function hexOf({ red, green, blue }: Color): string {
  return `#${[red, green, blue].map((channel) => Math.round(channel * 255).toString(16).padStart(2, '0')).join('')}`;
}

async function recolour(view: EditorView, session: LanguageSession, picker: HTMLInputElement): Promise<void> {
  const { doc } = view.state;
  const { value } = picker;
  const spot = picker.isConnected && view.state.field(spots).find(({ from }) => from === view.posAtDOM(picker));
  if (!spot) return;
  const channel = (at: number): number => parseInt(value.slice(at, at + 2), 16) / 255;
  const color = { red: channel(1), green: channel(3), blue: channel(5), alpha: spot.color.alpha || 1 };
  const range = { start: positionOf(doc, spot.from), end: positionOf(doc, spot.to) };
  const [first] = (await session.ask(doc, 'colorPresentation', { range, color })) ?? [];
  if (!first || doc !== view.state.doc) return;
  view.dispatch({ changes: changesOf(doc, [first.textEdit ?? { range, newText: first.label }]), userEvent: 'input.type.colour' });
  // The picker may have moved on while the server answered.
  if (picker.value !== value) await recolour(view, session, picker);
}

class Swatch extends WidgetType {
  readonly #hex: string;
  readonly #session: LanguageSession;

  constructor(hex: string, session: LanguageSession) {
    super();
    this.#hex = hex;
    this.#session = session;
  }

  override eq(other: Swatch): boolean {
    return this.#hex === other.#hex;
  }

  override toDOM(view: EditorView): HTMLElement {
    const picker = el('input', { type: 'color', class: 'swatch', value: this.#hex, tabindex: -1, 'aria-label': 'Pick this colour' });
    picker.oninput = () => void recolour(view, this.#session, picker);
    return picker;
  }

  // A new element would close the picker that is open on this one.
  override updateDOM(picker: HTMLElement): boolean {
    (picker as HTMLInputElement).value = this.#hex;
    return true;
  }
}

export function colours(session: LanguageSession): Extension {
  const swatchAt = ({ from, color }: Spot) => Decoration.widget({ widget: new Swatch(hexOf(color), session), side: -1 }).range(from);
  return [spots, EditorView.decorations.compute([spots], (state) => Decoration.set(state.field(spots).map(swatchAt), true))];
}

export async function refreshColours(view: EditorView, session: LanguageSession): Promise<void> {
  const { doc } = view.state;
  const found = await session.ask(doc, 'documentColor', {});
  if (found && doc === view.state.doc) view.dispatch({ effects: setSpots.of(found.map(({ range, color }) => ({ ...spanOf(doc, range), color }))) });
}
