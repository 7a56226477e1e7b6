import assert from 'node:assert/strict';
import { test } from 'node:test';
import { failure, mote, shown, SOURCE, worldWith } from './engine.js';

test('functions are called with values of every type', () => {
  const world = worldWith(`
    @mood = :idle
    def both(i :: int, f :: float) :: (int, float) do return i + 1, f / 2.0 end
    def rest(b :: bool, c :: color, v :: vec2, a :: atom, s :: string) :: (bool, color, vec2, atom, string) do
      return not b, c, v * 2.0, a, s + "!"
    end`);
  assert.deepEqual(world.call('both', -5, 3), [-4, 1.5]);
  assert.deepEqual(world.call('both', 2n ** 60n, 0.5), [2n ** 60n + 1n, 0.25]);
  assert.deepEqual(world.call('both', 2 ** 40, 1e300), [2 ** 40 + 1, 5e299]);
  const results = world.call('rest', true, { color: 'red' }, { x: 1, y: 2 }, { atom: 'idle' }, 'né');
  assert.deepEqual(results, [false, '#ff0000ff', { x: 2, y: 4 }, 'idle', 'né!']);
  failure('wrong-type', /both/, () => world.call('both', 'one', 2));
  failure('unknown-name', /none/, () => world.call('none'));
  failure('bad-argument', /64 bits/, () => world.call('both', 2n ** 63n, 0));
});

test('externs answer, may play, and may not advance or dispose', () => {
  const world = worldWith();
  world.defineExtern('greet', { parameters: ['text', 'int'], result: 'text' }, (name, times) => {
    world.play('dot');
    failure('not-now', /callback/, () => world.step());
    failure('not-now', /callback/, () => world.dispose());
    return name.repeat(times);
  });
  world.loadSource(
    'rules.mote',
    'extern fn greet(name: string, times: int) -> string\ndef go() do greet("ö", 20000) end',
  );
  assert.deepEqual(world.call('go'), ['ö'.repeat(20000)]);
  world.step();
  assert.deepEqual(shown(world), ['0,0 x']);
});

test('what an extern or print throws comes out of the call, and the script lives on', () => {
  const mine = new RangeError('mine');
  const raise = (): never => {
    throw mine;
  };
  const world = mote.createWorld({ print: raise });
  world.defineExtern('raise', {}, raise);
  world.defineExtern('wrong', { result: 'int' }, () => 'text');
  world.loadSource(
    'a.mote',
    'extern fn raise()\nextern fn wrong() -> int\ndef a() do raise() end\ndef b() do print(1) end\ndef c() do wrong() end\ndef d() do 4 end',
  );
  assert.throws(() => world.call('a'), mine);
  assert.throws(() => world.call('b'), mine);
  failure('script-fault', /type/, () => world.call('c'));
  assert.deepEqual(world.call('d'), [4]);
});

test('a fault has its place and call stack, and a runaway script is stopped', () => {
  const world = worldWith(
    'defp at(i :: int) do [1][i] end\ndef on_tick(dt :: float) do at(3) end\ndef spin() do while true do end end',
    {
      scriptSteps: 10000,
    },
  );
  const { diagnostics } = failure('script-fault', /test.mote:1/, () => world.advance(0.05));
  assert.deepEqual(
    diagnostics.map(({ severity, line }) => `${severity} ${line}`),
    ['error 1', 'note 1', 'note 2'],
  );
  failure('script-fault', /steps/, () => world.call('spin'));
  assert.equal(
    worldWith(`${SOURCE}\nprint([1][2 + rand_int(0, 1)])`, { withoutScripts: true }).progress().scriptRuns,
    false,
  );
});

test('input reaches a script, and its draw calls come back', () => {
  const world = worldWith(`
    def on_draw() do
      if key_down(:left) do draw_circle(mouse_x(), mouse_y(), screen_width(), :red) end
      draw_text("hé", 1, 2, 10, :white)
    end`);
  world.sendInput({ type: 'key', key: 'left', down: true });
  world.sendInput({ type: 'mouse', x: 3, y: 4 });
  world.sendInput({ type: 'screen', width: 50, height: 60 });
  world.sendInput({ type: 'gamepad', gamepad: 1, connected: true });
  world.sendInput({ type: 'gamepad-axis', gamepad: 1, axis: 0, value: 0.5 });
  world.step();
  const [circle, text] = world.drawCalls();
  assert.deepEqual(circle, { name: 'circle', arguments: [3, 4, 50], color: [255, 0, 0, 255], text: '' });
  assert.equal(text.text, 'hé');
  world.sendInput({ type: 'focus', focused: false });
  world.step();
  assert.equal(world.drawCalls().length, 1);
  assert.deepEqual([mote.keyNumber('a'), mote.keyNumber('none')], [65, undefined]);
  failure('unknown-name', /lfet/, () => world.sendInput({ type: 'key', key: 'lfet', down: true }));
});
