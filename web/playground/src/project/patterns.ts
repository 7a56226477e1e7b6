// Finds things in a source, which may be a stranger's. Only \n ends a line of Mote, but a pattern's `.`, and its `^` with
// the flag `m`, also stop at U+2028 and U+2029. So these use neither.

/** A string that is not closed matches too, or the search would start again at each escaped quote in it. */
export const commentOrString = /#[^\n]*|"([^"\\\n]*(?:\\[^\n][^"\\\n]*)*)"?/g;

export function atLineStart(pattern: RegExp): RegExp {
  return new RegExp(`(?<![^\\n])(?:${pattern.source})`, 'g');
}
