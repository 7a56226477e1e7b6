// The inputs for one parameter, by its type.
import type { ParameterInfo, ParameterValue, Point } from '../stage/types.ts';
import { iconButton } from '../ui/buttons.ts';
import { el } from '../ui/dom.ts';
import { hexDigits, shortest, suits } from './write-back.ts';

export interface Control<Value = ParameterValue> {
  inputs: HTMLElement[];
  show(value: Value): void;
}

type Setter<Value> = (value: Value) => void;

const mostItems = 64;

/** `read` gives undefined for text that is no value. What the user is typing is left alone until they leave. */
function textField<Value>(label: string, write: (value: Value) => string, read: (text: string) => Value | undefined, set: Setter<Value>) {
  const field = el('input', { class: 'field figure', 'aria-label': label, spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off' });
  let settled = '';
  const settle = (): void => {
    field.value = settled;
    field.ariaInvalid = null;
  };
  field.oninput = () => {
    const value = read(field.value);
    field.ariaInvalid = String(value === undefined);
    if (value !== undefined) set(value);
  };
  field.onblur = settle;
  const show = (value: Value): void => {
    settled = write(value);
    if (document.activeElement !== field) settle();
  };
  return { inputs: [field], show };
}

function readNumber(type: 'int' | 'float', text: string): number | undefined {
  const value = Number(text.replace(',', '.'));
  return text.trim() && suits(type, value) ? value : undefined;
}

/** The next of 1, 2, 3, 5, 10, 20... that leaves room around a value. */
function reachFor(value: number): number {
  const wanted = Math.abs(value) * 2.5;
  const power = 10 ** Math.floor(Math.log10(wanted || 1));
  return ([1, 2, 3, 5].find((factor) => factor * power >= wanted) ?? 10) * power;
}

function numberControl(label: string, type: 'int' | 'float', initial: number, set: Setter<number>): Control<number> {
  const slider = el('input', { type: 'range', 'aria-label': label });
  const field = textField<number>(`${label}, exactly`, (value) => String(type === 'int' ? value : shortest(value)), (text) => readNumber(type, text), set);
  slider.oninput = () => set(slider.valueAsNumber);
  function show(value: number): void {
    const usual = Math.max(reachFor(initial), type === 'int' ? 10 : 0);
    const most = Math.abs(value) > Math.max(usual, Number(slider.max)) ? reachFor(value) : Math.max(usual, Number(slider.max));
    const least = value < 0 || initial < 0 || Number(slider.min) < 0 || (initial === 0 && type === 'float') ? -most : 0;
    const step = type === 'int' ? 1 : Number(`1e${Math.floor(Math.log10(most)) - 2}`);
    Object.assign(slider, { min: least, max: most, step, value });
    slider.style.setProperty('--filled', `${(100 * (value - least)) / (most - least)}%`);
    field.show(value);
  }
  return { inputs: [slider, ...field.inputs], show };
}

function swatch(label: string, set: Setter<number>): Control<number> {
  const picker = el('input', { type: 'color', class: 'swatch', 'aria-label': label });
  let alpha = 255;
  picker.oninput = () => set(parseInt(picker.value.slice(1), 16) * 256 + (alpha || 255));
  const show = (color: number): void => {
    alpha = color & 255;
    picker.value = `#${hexDigits(color).slice(0, 6)}`;
  };
  return { inputs: [picker], show };
}

const channelsOf = (color: number): number[] => [24, 16, 8].map((shift) => (color >>> shift) & 255);

function hueOf(color: number): number {
  const [red, green, blue] = channelsOf(color);
  const most = Math.max(red, green, blue);
  const spread = most - Math.min(red, green, blue) || 1;
  const sixths = most === red ? (green - blue) / spread : most === green ? 2 + (blue - red) / spread : 4 + (red - green) / spread;
  return (sixths * 60 + 360) % 360;
}

/** A grey has no hue to turn, so it is given some. */
function withHue(color: number, hue: number): number {
  let most = Math.max(...channelsOf(color));
  let spread = most - Math.min(...channelsOf(color));
  if (spread < 16) [most, spread] = [Math.max(most, 96), Math.max(most, 96) / 2];
  const channel = (offset: number): number => {
    const turn = (offset + hue / 60) % 6;
    return Math.round(most - spread * Math.max(0, Math.min(turn, 4 - turn, 1)));
  };
  return [channel(5), channel(3), channel(1), color & 255 || 255].reduce((packed, byte) => packed * 256 + byte);
}

function readColor(text: string): number | undefined {
  const digits = /^\s*(?:#|0x)?([\da-f]{6}(?:[\da-f]{2})?)\s*$/i.exec(text)?.[1];
  return digits ? parseInt(digits.padEnd(8, 'f'), 16) : undefined;
}

function colorControl(label: string, set: Setter<number>): Control<number> {
  const picker = swatch(label, set);
  const field = textField(`${label}, in hex`, hexDigits, readColor, set);
  const hue = el('input', { type: 'range', class: 'hue', min: 0, max: 359, 'aria-label': `${label}, hue` });
  let shown = 0;
  hue.oninput = () => set(withHue(shown, hue.valueAsNumber));
  function show(color: number): void {
    shown = color;
    picker.show(color);
    field.show(color);
    // A dull colour has few hues, and would hold the slider back.
    if (document.activeElement !== hue) hue.valueAsNumber = Math.round(hueOf(color));
  }
  return { inputs: [...picker.inputs, hue, ...field.inputs], show };
}

function colorListControl(label: string, set: Setter<number[]>): Control<number[]> {
  const row = el('div', { class: 'swatches' });
  const swatches: Control<number>[] = [];
  let colors: number[] = [];
  const fewer = iconButton(`Remove the last of ${label}`, () => set(colors.slice(0, Math.max(1, colors.length - 1))), 'minus');
  const more = iconButton(`Add to ${label}`, () => set([...colors, ...colors.slice(-1)].slice(0, mostItems)), 'plus');
  function show(values: number[]): void {
    colors = values;
    for (const spare of swatches.splice(values.length)) spare.inputs[0].remove();
    for (let index = swatches.length; index < values.length; index++) {
      swatches.push(swatch(`${label} ${index + 1}`, (color) => set(colors.with(index, color))));
      row.append(...swatches[index].inputs);
    }
    swatches.forEach((each, index) => each.show(values[index]));
  }
  return { inputs: [row, fewer, more], show };
}

function numberListControl(label: string, type: 'int' | 'float', set: Setter<number[]>): Control<number[]> {
  const read = (text: string): number[] | undefined => {
    const items = text.split(',').map((item) => readNumber(type, item));
    return items.length <= mostItems && items.every((item) => item !== undefined) ? items : undefined;
  };
  return textField(label, (items) => items.map((item) => (type === 'int' ? item : shortest(item))).join(', '), read, set);
}

function pointControl(label: string, initial: Point, set: Setter<Point>): Control<Point> {
  let point = initial;
  const x = numberControl(`${label} x`, 'float', initial.x, (value) => set({ ...point, x: value }));
  const y = numberControl(`${label} y`, 'float', initial.y, (value) => set({ ...point, y: value }));
  const show = (value: Point): void => {
    point = value;
    x.show(value.x);
    y.show(value.y);
  };
  const line = (axis: string, { inputs }: Control<number>): HTMLElement => el('div', { class: 'inputs' }, el('span', { class: 'label' }, axis), ...inputs);
  return { inputs: [el('div', { class: 'axes' }, line('x', x), line('y', y))], show };
}

function switchControl(label: string, set: Setter<boolean>): Control<boolean> {
  const box = el('input', { type: 'checkbox', 'aria-label': label });
  box.onchange = () => set(box.checked);
  return { inputs: [box], show: (on) => (box.checked = on) };
}

export function controlFor({ name, type, value }: ParameterInfo, set: Setter<ParameterValue>): Control {
  switch (type) {
    case 'int':
    case 'float':
      return numberControl(name, type, value as number, set);
    case 'int[]':
    case 'float[]':
      return numberListControl(name, type === 'int[]' ? 'int' : 'float', set);
    case 'color':
      return colorControl(name, set);
    case 'color[]':
      return colorListControl(name, set);
    case 'vec2':
      return pointControl(name, value as Point, set);
    case 'bool':
      return switchControl(name, set);
    default:
      return textField<ParameterValue>(name, String, (text) => (suits(type, text) ? text : undefined), set);
  }
}
