import './panel.css';

import type { EffectInfo, Loaded, ParameterInfo, Parameters, ParameterValue } from '../stage/types.ts';
import { button, iconButton } from '../ui/buttons.ts';
import { el } from '../ui/dom.ts';
import { withCode } from '../ui/words.ts';
import { controlFor } from './controls.ts';
import type { Control } from './controls.ts';
import { literal, suits } from './write-back.ts';

interface Listener {
  onValues(values: Parameters): void;
  onWriteBack(): void;
  /** Undefined is the script. */
  onEffect(name: string | undefined): void;
}

interface Row {
  parameter: ParameterInfo;
  control: Control;
  element: HTMLElement;
}

/**
 * The values that still stand once `effect` is loaded. A default that the user has just edited in the source
 * wins over the slider, or the edit would seem to do nothing.
 */
export function standingValues(values: Parameters, effect: EffectInfo, before: EffectInfo | undefined): Parameters {
  const stands = ({ name, type, value }: ParameterInfo): boolean => {
    if (!Object.hasOwn(values, name) || !suits(type, values[name]) || literal(type, values[name]) === literal(type, value)) return false;
    const earlier = before?.parameters.find((parameter) => parameter.name === name);
    return !earlier || literal(earlier.type, earlier.value) === literal(type, value);
  };
  return Object.fromEntries(effect.parameters.filter(stands).map(({ name }) => [name, values[name]]));
}

const mostChoices = 500;
const mostDescription = 600;

const emptyWords = {
  effect: 'This effect has no parameters. Put some after its name, as in `(tint :: color = 0xff8000, size = 1.0)`, and each gets a slider here.',
  script: 'A script is playing. Click the stage, and it gets your mouse and keys.',
  recording: 'A recording replays just what its game did, so it has no source or parameters to change.',
  nothing: 'Nothing is playing yet.',
};

export class ParameterPanel {
  readonly element: HTMLElement;

  readonly #listener: Listener;
  readonly #title = el('h2');
  readonly #picker = el('select', { class: 'field', 'aria-label': 'Effect to play' });
  readonly #description = el('p', { class: 'description' });
  readonly #list = el('div', { class: 'parameter-list' });
  readonly #write: HTMLButtonElement;
  #rows: Row[] = [];
  #values: Parameters = {};
  #shape = '';

  constructor(listener: Listener) {
    this.#listener = listener;
    this.#picker.onchange = () => listener.onEffect(this.#picker.value || undefined);
    this.#write = button('Write to source', () => listener.onWriteBack());
    this.#write.title = 'Make these values the defaults in the source';
    const head = el('header', {}, this.#title, this.#picker, this.#write);
    this.element = el('section', { class: 'parameters', 'aria-label': 'Parameters' }, head, this.#description, this.#list);
  }

  show({ kind, effect, effects, hasScript }: Loaded, values: Parameters): void {
    const choices = effects.filter(({ name }, index) => index < mostChoices || name === effect?.name).map(({ name }) => el('option', { value: name }, name));
    if (hasScript) choices.unshift(el('option', { value: '' }, 'The script'));
    this.#picker.replaceChildren(...choices);
    this.#picker.value = effect?.name ?? '';
    this.#picker.hidden = choices.length < 2;
    this.#title.textContent = effect?.name ?? { script: 'Script', recording: 'Recording' }[kind as string] ?? 'Parameters';
    this.#title.classList.toggle('visually-hidden', !this.#picker.hidden);
    this.#description.replaceChildren(...withCode(effect?.description.slice(0, mostDescription) ?? ''));

    // Most edits leave the parameters as they were, and then the focus and an open picker should stay.
    const shape = JSON.stringify([kind, effect?.name, effect?.parameters]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#rows = (effect?.parameters ?? []).map((parameter) => this.#rowFor(parameter));
      this.#list.replaceChildren(...this.#rows.map(({ element }) => element));
      if (this.#rows.length === 0) this.#list.append(el('p', { class: 'empty prose' }, ...withCode(emptyWords[kind])));
      this.#write.hidden = this.#rows.length === 0;
    }
    this.#showValues(values);
  }

  #rowFor(parameter: ParameterInfo): Row {
    const control = controlFor(parameter, (value) => this.#set(parameter, value));
    const reset = iconButton(`Reset ${parameter.name}`, () => this.#set(parameter, parameter.value), 'undo');
    const name = el('span', { class: 'name', title: parameter.name }, parameter.name);
    return { parameter, control, element: el('div', { class: 'parameter' }, name, el('div', { class: 'inputs' }, ...control.inputs), reset) };
  }

  #set({ name, type, value: initial }: ParameterInfo, value: ParameterValue): void {
    const { [name]: _old, ...others } = this.#values;
    this.#showValues(literal(type, value) === literal(type, initial) ? others : { ...others, [name]: value });
    this.#listener.onValues(this.#values);
  }

  #showValues(values: Parameters): void {
    this.#values = values;
    for (const { parameter, control, element } of this.#rows) {
      const changed = Object.hasOwn(values, parameter.name);
      control.show(changed ? values[parameter.name] : parameter.value);
      element.classList.toggle('changed', changed);
    }
    // A button that is `disabled` would drop the focus just as it is pressed.
    this.#write.ariaDisabled = String(Object.keys(values).length === 0);
  }
}
