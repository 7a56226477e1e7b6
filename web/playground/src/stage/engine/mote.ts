// The engine, and its effects in the playground's terms.

import wasm from '@wasm/mote.wasm?url';
import { loadMote, type Effect, type Mote, type Parameter, type ValueInput, type World } from 'mote-particles';

import type { EffectInfo, ParameterInfo, Parameters, ParameterType, ParameterValue } from '../types.ts';

export function startMote(): Promise<Mote> {
  return loadMote({ wasm });
}

export function hexOf(color: number): string {
  return `#${(color >>> 0).toString(16).padStart(8, '0')}`;
}

function describeParameter({ name, type, default: value }: Parameter): ParameterInfo {
  const numberOf = (hex: string): number => parseInt(hex.slice(1), 16);
  if (type === 'color') return { name, type, value: numberOf(value as string) };
  if (type === 'color[]') return { name, type, value: (value as string[]).map(numberOf) };
  return { name, type, value: value as ParameterValue };
}

export function describeEffect(world: World, effect: Effect): EffectInfo {
  const { inPixels, imported, ...same } = effect;
  const parameters = world.parameters(effect.name).map(describeParameter);
  return { ...same, space: inPixels ? 'pixels' : 'cells', parameters };
}

const MOST_ITEMS = 64;

function fits(type: ParameterType, value: unknown): boolean {
  switch (type) {
    case 'int':
      return typeof value === 'number' && (value | 0) === value;
    case 'float':
      return typeof value === 'number' && Number.isFinite(Math.fround(value));
    case 'color':
      return typeof value === 'number' && value >>> 0 === value;
    case 'bool':
      return typeof value === 'boolean';
    case 'atom':
    case 'text':
      return typeof value === 'string';
    case 'vec2': {
      const { x, y } = Object(value) as Record<string, unknown>;
      return fits('float', x) && fits('float', y);
    }
    default: {
      const itemType = type.slice(0, -2) as ParameterType;
      const isList = Array.isArray(value) && value.length > 0 && value.length <= MOST_ITEMS;
      return isList && value.every((item) => fits(itemType, item));
    }
  }
}

/** Those that the effect takes. After an edit, one may be gone or of another type. */
export function parametersFor(effect: EffectInfo, parameters: Parameters): Record<string, ValueInput> {
  const given = effect.parameters.filter(({ name, type }) => fits(type, parameters[name]));
  return Object.fromEntries(
    given.map(({ name, type }) => {
      const value = parameters[name];
      if (type === 'color') return [name, hexOf(value as number)];
      return [name, type === 'color[]' ? (value as number[]).map(hexOf) : value];
    }),
  );
}
