import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { createOnigScanner, createOnigString, loadWASM } from 'vscode-oniguruma';
import { INITIAL, parseRawGrammar, Registry, type IGrammar } from 'vscode-textmate';
import { filesIn, namesIn, read } from './checkout';

const grammarText = read('editors/vscode/syntaxes/mote.tmLanguage.json');
let grammar: IGrammar;

before(async () => {
  await loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: () => Promise.resolve(parseRawGrammar(grammarText, 'mote.json')),
  });
  grammar = (await registry.loadGrammar('source.mote')) ?? assert.fail('the grammar does not load');
});

/** The innermost scope of the last token that is `text`, without its `.mote`. */
function scopeOf(line: string, text: string): string {
  const { tokens } = grammar.tokenizeLine(line, INITIAL);
  const found = tokens.filter((token) => line.slice(token.startIndex, token.endIndex) === text).at(-1);
  return found?.scopes.at(-1)?.replace(/\.mote$/, '') ?? assert.fail(`no token is \`${text}\` in: ${line}`);
}

/** The words between the bars of a rule's pattern. */
function wordsOfRule(rule: string): string[] {
  const { repository } = JSON.parse(grammarText) as { repository: Record<string, unknown> };
  return namesIn(JSON.stringify(repository[rule]).replaceAll('\\\\.', '.'), /(?<=\?:|\|)([\w.]+)/g);
}

const samples: [line: string, text: string, scope: string][] = [
  ['## A dart.', '## A dart.', 'comment.line.documentation'],
  ['x = 1 # end "of it', '# end "of it', 'comment.line.number-sign'],
  ['fg = #ff8000', '#ff8000', 'invalid.illegal.color'],
  ['glyph = ramp(" #%&", t)', ' #%&', 'string.quoted.double'],
  ['glyph = "\\u{2588}"', '\\u{2588}', 'constant.character.escape'],
  ['glyph = "\\q"', '\\q', 'invalid.illegal.escape'],
  ['print("#{Hero{ hp: 1 }.hp + 2} left")', '2', 'constant.numeric'],
  ['print("#{f("#{x}")} left")', ' left', 'string.quoted.double'],
  ['x = 1_000.5e-3', '1_000.5e-3', 'constant.numeric'],
  ['for i in 0..count do', '0', 'constant.numeric'],
  ['for i in 0..count do', 'count', 'support.variable.field'],
  ['fg = 0XFF6A00', '0XFF6A00', 'constant.numeric.hex'],
  ['start dart(tint: :lime)', ':lime', 'constant.language.symbol'],
  ['p = Point{x:y}', 'y', 'variable.other'],
  ['signal:impact', ':impact', 'constant.language.symbol'],
  ['start dart(size: 2)', 'size', 'variable.parameter'],
  ['start one then two', 'two', 'entity.name.function.effect'],
  ['effect venom = dart()', 'venom', 'entity.name.function.effect'],
  ['defp half(x) do', 'half', 'entity.name.function'],
  ['x = y |> half', 'half', 'entity.name.function'],
  ['@bag.push(1)', 'push', 'entity.name.function'],
  ['@score += 1', '@score', 'variable.other.module'],
  ['x = hero.speed', 'speed', 'variable.other.property'],
  ['x = emitter.age', 'emitter', 'variable.language'],
  ['defstruct point do', 'point', 'entity.name.type'],
  ['def f(a :: []point) do', 'point', 'entity.name.type'],
  ['def f() :: (int, color) do', 'color', 'support.type'],
  ['def f() -> float do', 'float', 'support.type'],
  ['when Gold(color) -> color', 'color', 'variable.other'],
  ['extern fn shake(amount: float) -> void = "alias"', 'float', 'support.type'],
];

for (const [line, text, scope] of samples) {
  test(`\`${text}\` is ${scope} in: ${line}`, () => assert.equal(scopeOf(line, text), scope));
}

// Each word that is special only in some places, in such a place.
const usesOfKeywords: Record<string, string> = {
  die: 'when age > 3 do die end',
  each: '  each do',
  effect: 'effect dart do',
  emitter: 'emitter gun do',
  fn: 'extern fn shake()',
  frame: 'x :: frame = 1',
  match: 'x = match item {',
  once: 'x = 1; once -age < 0 do',
  'on death': 'on death do',
  particle: 'emitter do particle do',
  persistent: '@x :: persistent int = 1',
  script: '@x :: script = 1',
  shared: 'shared landed = 0',
  signal: 'signal :impact, 2',
  start: 'start blink()',
  then: '  then blink()',
  with: 'a = b with { hp: 1 }',
};

const [, reservedRows = '', otherRows = ''] = read('src/lang/syntax/words.def').split(/^\/\/ (?:Reserved|Special).*/m);

test('the reserved words are those of the lexer', () => {
  const reserved = namesIn(reservedRows, /"(\w+)"/g);
  assert.deepEqual(wordsOfRule('keywords'), reserved);
  for (const word of reserved) assert.match(scopeOf(word, word), /^(keyword|storage|constant\.language)/);
});

test('each other word that the parser looks for is a keyword where it is special, and only there', () => {
  const parser = filesIn('src/lang/syntax', '.cpp').filter((path) => path.includes('parse'));
  const looksFor = namesIn(parser.map(read).join(''), /Name::(\w+)/g);
  const special = namesIn(otherRows, new RegExp(`\\((?:${looksFor.join('|')}), "([a-z]+)"`, 'g'));
  assert.deepEqual(namesIn(Object.keys(usesOfKeywords).join(' '), /(\w+)/g), special);
  for (const [word, line] of Object.entries(usesOfKeywords)) assert.match(scopeOf(line, word), /^(keyword|storage)/);
  for (const word of special) {
    for (const line of [`${word} = 1`, `${word} -= 1`, `x = ${word} + 1`, `if ${word} do`, `x = ${word}`]) {
      assert.equal(scopeOf(line, word), 'variable.other', line);
    }
  }
});

test('the fields are those of the table', () => {
  const fields = namesIn(read('src/lang/fields.def'), /^MOTE_(?:FIELD|DRAWN)\(\w+, "([\w.]+)"/gm);
  assert.deepEqual(wordsOfRule('fields'), fields);
  for (const field of fields) assert.equal(scopeOf(`x = ${field}`, field), 'support.variable.field');
});

test('the types are those of the checker', () => {
  const types = namesIn(read('src/lang/check/type_table.cpp'), /\{"(\w+)", TypeKind::/g);
  assert.deepEqual(wordsOfRule('built-in-types'), types);
  for (const type of types) assert.equal(scopeOf(`x :: ${type} = y`, type), 'support.type');
});

test('in the library and the examples every word has a scope, and none outlasts its line', () => {
  for (const path of ['effects', 'examples'].flatMap((folder) => filesIn(folder, '.mote'))) {
    for (const line of read(path).split('\n')) {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, INITIAL);
      assert.equal(ruleStack.depth, 1, `${path}: ${line}`);
      for (const { startIndex, endIndex, scopes } of tokens) {
        assert.doesNotMatch(scopes.join(), /invalid/, `${path}: ${line}`);
        if (scopes.length === 1) assert.doesNotMatch(line.slice(startIndex, endIndex), /\w/, `${path}: ${line}`);
      }
    }
  }
});

test('an unclosed string does not colour the next line', () => {
  for (const line of ['x = "open', 'x = "#{f(']) assert.equal(grammar.tokenizeLine(line, INITIAL).ruleStack.depth, 1);
});
