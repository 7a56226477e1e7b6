// What the server says of the name under the pointer, and of the call around the cursor.
import { StateEffect, StateField } from '@codemirror/state';
import type { Extension } from '@codemirror/state';
import { activateHover, EditorView, hoverTooltip, keymap, showTooltip } from '@codemirror/view';
import type { Tooltip } from '@codemirror/view';

import { markupText } from '../language/protocol.ts';
import type { Signature } from '../language/protocol.ts';
import type { LanguageSession } from '../language/session.ts';
import { el } from '../ui/dom.ts';
import { markdown } from '../ui/markdown.ts';
import { positionOf, spanOf } from './positions.ts';

export function hover(session: LanguageSession): Extension {
  const tooltip = hoverTooltip(
    async ({ state: { doc } }, offset) => {
      const answer = await session.ask(doc, 'hover', { position: positionOf(doc, offset) });
      if (!answer) return null;
      const { from, to } = answer.range ? spanOf(doc, answer.range) : { from: offset, to: offset };
      return { pos: from, end: to, create: () => ({ dom: el('div', { class: 'prose hint' }, ...markdown(markupText(answer.contents))) }) };
    },
    { hideOnChange: true },
  );
  const explain = (view: EditorView): boolean => {
    activateHover(view, view.state.selection.main.head, 1, { tooltip, until: (change) => change.docChanged || Boolean(change.selection) });
    return true;
  };
  return [tooltip, keymap.of([{ key: 'Mod-i', run: explain, preventDefault: true }])];
}

function signatureView({ label, parameters, documentation }: Signature, active: number): HTMLElement {
  const place = parameters?.[active]?.label ?? [0, 0];
  const start = typeof place === 'string' ? label.indexOf(place, label.indexOf('(')) : place[0];
  const end = typeof place === 'string' ? start + place.length : place[1];
  return el(
    'div',
    { class: 'prose hint signature' },
    el('pre', {}, label.slice(0, start), el('mark', {}, label.slice(start, end)), label.slice(end)),
    ...(documentation ? markdown(markupText(documentation)) : []),
  );
}

const setSignature = StateEffect.define<Tooltip | null>();
const signature = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, change) {
    for (const effect of change.effects) if (effect.is(setSignature)) return effect.value;
    return shown && change.docChanged ? { ...shown, pos: change.changes.mapPos(shown.pos) } : shown;
  },
  provide: (field) => showTooltip.from(field),
});

export function signatureHelp(session: LanguageSession): Extension {
  let asking = false;
  async function refresh(view: EditorView): Promise<void> {
    const { doc, selection } = view.state;
    const pos = selection.main.head;
    asking = true;
    const help = await session.ask(doc, 'signatureHelp', { position: positionOf(doc, pos) });
    asking = false;
    if (doc !== view.state.doc || pos !== view.state.selection.main.head) return refresh(view);
    const chosen = view.hasFocus ? help?.signatures[help.activeSignature ?? 0] : undefined;
    const active = chosen?.activeParameter ?? help?.activeParameter ?? 0;
    view.dispatch({ effects: setSignature.of(chosen ? { pos, above: true, create: () => ({ dom: signatureView(chosen, active) }) } : null) });
  }
  const close = (view: EditorView): boolean => {
    if (view.state.field(signature)) view.dispatch({ effects: setSignature.of(null) });
    return false;
  };
  return [
    signature,
    keymap.of([{ key: 'Escape', run: close }]),
    EditorView.updateListener.of(({ view, state, transactions, docChanged, selectionSet, focusChanged }) => {
      const { head } = state.selection.main;
      const opened = transactions.some((change) => change.isUserEvent('input')) && /[(,] ?$/.test(state.sliceDoc(Math.max(0, head - 2), head));
      if (!asking && (opened || (state.field(signature) && (docChanged || selectionSet || focusChanged)))) void refresh(view);
    }),
  ];
}
