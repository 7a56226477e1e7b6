// Writes values into a source, as the defaults of one of its effects.
import { commentOrString } from '../project/patterns.ts';
import type { EffectInfo, Parameters, ParameterType, ParameterValue, Point } from '../stage/types.ts';

/** The fewest digits that give the same 32-bit float. */
export function shortest(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === Math.fround(value)) return rounded;
  }
  return Number(value.toPrecision(9));
}

/** Six digits, or eight if it is not opaque. */
export function hexDigits(color: number): string {
  return (color >>> 0).toString(16).padStart(8, '0').replace(/ff$/, '');
}

export function literal(type: ParameterType, value: ParameterValue): string {
  switch (type) {
    case 'int':
    case 'bool':
      return String(value);
    case 'float':
      return String(shortest(value as number)).replace(/^-?\d+$/, '$&.0');
    case 'color':
      return `0x${hexDigits(value as number)}`;
    case 'vec2':
      return `vec2(${literal('float', (value as Point).x)}, ${literal('float', (value as Point).y)})`;
    case 'atom':
      return `:${String(value)}`;
    case 'text':
      return `"${String(value).replace(/["\\]|#(?=\{)/g, '\\$&')}"`;
    default:
      return `[${(value as number[]).map((item) => literal(type.slice(0, -2) as ParameterType, item)).join(', ')}]`;
  }
}

export function suits(type: ParameterType, value: ParameterValue): boolean {
  if (type.endsWith('[]')) return Array.isArray(value) && value.every((item) => suits(type.slice(0, -2) as ParameterType, item));
  if (type === 'vec2') return typeof value === 'object' && !Array.isArray(value);
  if (type === 'atom') return typeof value === 'string' && /^[A-Za-z_]\w*$/.test(value);
  if (type === 'text') return typeof value === 'string' && !/\p{Cc}/u.test(value);
  if (type === 'bool') return typeof value === 'boolean';
  if (typeof value !== 'number') return false;
  if (type === 'float') return Number.isFinite(Math.fround(value));
  return value === (type === 'int' ? value | 0 : value >>> 0);
}

/** The source with its comments blanked and its strings filled in, so that what is left can be searched. */
function masked(source: string): string {
  return source.replace(commentOrString, (part) => (part.startsWith('#') ? ' ' : '"').repeat(part.length));
}

/** Where the items of a list in brackets are, without the space around them. */
function itemsFrom(code: string, start: number): { from: number; to: number }[] | undefined {
  const items = [];
  for (let at = start, from = start, depth = 0; at < code.length; at++) {
    if ('([{'.includes(code[at])) depth += 1;
    if (')]}'.includes(code[at])) depth -= 1;
    if (depth >= 0 && (depth > 0 || code[at] !== ',')) continue;
    const item = code.slice(from, at);
    if (item.trim()) items.push({ from: at - item.trimStart().length, to: from + item.trimEnd().length });
    if (depth < 0) return items;
    from = at + 1;
  }
  return undefined;
}

/** Undefined if one of them has no place in the source as it now is. */
export function writeBack(source: string, effect: Pick<EffectInfo, 'name' | 'parameters'>, values: Parameters): string | undefined {
  const unwritten = new Map(effect.parameters.filter(({ name }) => Object.hasOwn(values, name)).map(({ name, type }) => [name, literal(type, values[name])]));
  if (unwritten.size === 0) return source;
  const code = masked(source);
  const header = new RegExp(`\\beffect[ \\t]+${effect.name}\\b[ \\t]*(=\\s*\\w+[ \\t]*)?\\(`).exec(code);
  const start = header ? header.index + header[0].length : code.length;
  const items = itemsFrom(code, start);
  if (!header || !items) return undefined;
  const isVariant = Boolean(header[1]);
  const beforeValue = isVariant ? /^(\w+)\s*:\s*/ : /^(\w+)\b[^=]*=\s*/;
  let written = '';
  let copied = 0;
  for (const { from, to } of items) {
    const [lead = '', name = ''] = beforeValue.exec(code.slice(from, to)) ?? [];
    if (!unwritten.has(name)) continue;
    written += source.slice(copied, from + lead.length) + unwritten.get(name);
    copied = to;
    unwritten.delete(name);
  }
  if (!isVariant && unwritten.size > 0) return undefined;
  const end = items.at(-1)?.to ?? start;
  const added = [...unwritten].map(([name, text], index) => `${items.length + index > 0 ? ', ' : ''}${name}: ${text}`);
  return written + source.slice(copied, end) + added.join('') + source.slice(end);
}
