import type { EffectInfo } from '../stage/types.ts';

type Searchable = Pick<EffectInfo, 'name' | 'description' | 'file' | 'space'>;

const spaced = (text: string): string => text.toLowerCase().replaceAll('_', ' ');

/** A family is a file of the library. */
export function familyOf({ file }: Searchable): string {
  const words = spaced(file.replace(/^.*[/:]|\.mote$/g, ''));
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Those that have every word of the query, with matches in the name first. */
export function search<Effect extends Searchable>(effects: Effect[], query: string): Effect[] {
  const words = spaced(query).split(/\s+/).filter(Boolean);
  const rank = ({ name }: Effect): number => (spaced(name) === words.join(' ') ? -1 : words.filter((word) => !name.includes(word)).length);
  const matches = (effect: Effect): boolean => {
    const text = spaced([effect.name, familyOf(effect), effect.space, effect.description].join(' '));
    return words.every((word) => text.includes(word));
  };
  return effects.filter(matches).sort((a, b) => rank(a) - rank(b));
}
