// Colours words and indents lines at once, from the text alone. What a name means is the server's to say.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import type { StringStream } from '@codemirror/language';
import { highlightCode, tags } from '@lezer/highlight';

import { el } from '../ui/dom.ts';

const reserved = /^(?:and|break|case|continue|def|defp|defstruct|do|else|end|enum|extern|for|if|import|in|not|or|return|when|while)$/;
const opensStatement = /^(?:die|each|effect|emitter|on|once|particle|shared|signal|start)$/;
const betweenWords = /^(?:death|fn|match|then|with)$/;
const number = /^(?:0[xX][\da-fA-F_]+|\d[\d_]*(?:\.\d[\d_]*)?(?:[eE][+-]?\d+)?)/;

interface State {
  depth: number;
  previous: string;
}

function word(stream: StringStream, state: State, text: string): string {
  if (state.previous === '.') return 'variableName';
  if (text === 'true' || text === 'false') return 'atom';
  if (text === 'do') state.depth += 1;
  // An `else if` shares its `end` with the `if` before it.
  if (text === 'end' || (text === 'if' && state.previous === 'else')) state.depth = Math.max(0, state.depth - 1);
  if (reserved.test(text)) return 'keyword';
  const usedAsName = stream.match(/^\s*(?:[-+*/]?=|[.(,):])/, false) && !stream.match(/^\s+:\w/, false);
  const first = /^(?:|do|else|;)$/.test(state.previous);
  if (!usedAsName && (betweenWords.test(text) || (first && opensStatement.test(text)))) return 'keyword';
  if (state.previous === '::' || /^[A-Z]/.test(text)) return 'typeName';
  return stream.peek() === '(' || state.previous === 'effect' ? 'function' : 'variableName';
}

function token(stream: StringStream, state: State): string {
  if (stream.match(/^#.*/s)) return stream.current().startsWith('##') ? 'docComment' : 'comment';
  if (stream.match(/^"(?:\\.|[^"\\])*"?/s)) return 'string';
  if (stream.match(number)) return 'number';
  if (stream.match('::') || stream.match('..')) return 'operator';
  if (!/\w/.test(stream.string.charAt(stream.pos - 1)) && stream.match(/^:[A-Za-z_]\w*/)) return 'atom';
  if (stream.match(/^@?[A-Za-z_]\w*/)) return word(stream, state, stream.current());
  const sign = stream.next() ?? '';
  if ('([{'.includes(sign)) state.depth += 1;
  if (')]}'.includes(sign)) state.depth = Math.max(0, state.depth - 1);
  return 'operator';
}

const language = StreamLanguage.define<State>({
  name: 'mote',
  startState: () => ({ depth: 0, previous: '' }),
  token(stream, state) {
    if (stream.sol()) state.previous = '';
    if (stream.eatSpace()) return null;
    const kind = token(stream, state);
    state.previous = stream.current();
    return kind;
  },
  indent: (state, after, { unit }) => Math.max(0, state.depth - (/^(?:end\b|else\b|[)\]}])/.test(after) ? 1 : 0)) * unit,
  tokenTable: { function: tags.function(tags.variableName) },
  languageData: {
    commentTokens: { line: '#' },
    indentOnInput: /^\s*(?:end|else|[)\]}])\w?$/,
    closeBrackets: { brackets: ['(', '[', '{', '"'] },
  },
});

const classes = HighlightStyle.define([
  { tag: tags.keyword, class: 'code-keyword' },
  { tag: tags.docComment, class: 'code-doc' },
  { tag: tags.comment, class: 'code-comment' },
  { tag: tags.string, class: 'code-string' },
  { tag: [tags.number, tags.atom], class: 'code-value' },
  { tag: tags.typeName, class: 'code-type' },
  { tag: tags.function(tags.variableName), class: 'code-function' },
  { tag: tags.operator, class: 'code-sign' },
]);

export const moteSyntax = [language, syntaxHighlighting(classes)];

/** Source in colour, for outside the editor. */
export function highlighted(source: string): (Node | string)[] {
  const parts: (Node | string)[] = [];
  const put = (text: string, names: string): unknown => parts.push(names ? el('span', { class: names }, text) : text);
  highlightCode(source, language.parser.parse(source), classes, put, () => parts.push('\n'));
  return parts;
}
