import assert from 'node:assert/strict';

import { eventually, MOVING, patch, playground, press, sees, sourceHas, stageShows, write } from './support.ts';

const inPage = playground();
const RED = patch('0xff0000');

inPage('an edit plays, and after an error the last good version plays on until a quick fix', { at: 'new', ...MOVING }, async (page) => {
  await write(page, RED);
  await stageShows(page, 0xff0000);
  await sees(page, 'No problems');

  await write(page, patch('0x00ff00').replace('fg = tint', 'fg = tnit'));
  await sees(page, '1 error');
  await sees(page, 'The last good version plays on');
  assert.match((await page.getByRole('list', { name: 'Problems' }).textContent()) ?? '', /line 8.*tnit/);
  assert.equal(await page.locator('.cm-lintRange-error').textContent(), 'tnit');
  await stageShows(page, 0xff0000);

  await press(page.getByRole('list', { name: 'Problems' }), /^(?!error).*tint/);
  await sourceHas(page, patch('0x00ff00'));
  await sees(page, 'No problems');
  await stageShows(page, 0x00ff00);
});

inPage('completion, signature help, hover and definitions come from the server', { at: 'new' }, async (page) => {
  await write(page, RED);
  await page.locator('.cm-line', { hasText: 'lifetime = forever' }).click();
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await page.keyboard.type('rotat');
  await page.getByRole('option', { name: /^rotation/, selected: true }).click();
  await sourceHas(page, /\n {6}rotation/);
  await page.keyboard.type('tau');
  await page.getByRole('option', { name: /^tau/, selected: true }).waitFor();
  await page.keyboard.press('Enter');
  await sourceHas(page, /rotation = tau\n {6}\n/);

  await write(page, RED.replace('fg = tint', 'fg = '));
  await page.locator('.cm-line', { hasText: 'fg =' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type('color_lerp(tint, ');
  await sees(page.locator('.signature'), /color_lerp\(/);
  await eventually(async () => assert.match((await page.locator('.signature pre').first().innerHTML()) ?? '', /^[^,]*, <mark>/));

  await write(page, 'effect mine = ');
  await page.keyboard.type('campf');
  await page.getByRole('option', { name: /^campfire/ }).click();
  await page.keyboard.insertText('size: 2.0');
  await sourceHas(page, /^import "std"\n+effect mine = campfire\(size: 2.0\)/);
  await sees(page, 'No problems');
  await page.locator('.cm-line').getByText('campfire').hover();
  await sees(page.locator('.cm-tooltip'), 'Tongues of flame');
  await page.locator('.cm-line').getByText('campfire').click({ modifiers: ['Control'] });
  await sees(page.getByRole('dialog', { name: 'pixel_fire.mote' }).locator('.cm-activeLine'), 'campfire');
});

inPage('a colour is picked in the source, and parameters are highlighted', { at: 'new' }, async (page) => {
  await write(page, RED);
  await eventually(async () => assert.equal(await page.getByLabel('Pick this colour').inputValue(), '#ff0000'));
  await page.getByLabel('Pick this colour').fill('#0000ff');
  await sourceHas(page, patch('0x0000ff'));
  await stageShows(page, 0x0000ff);
  await page.locator('.code-parameter', { hasText: 'tint' }).first().waitFor();
  await page.locator('.code-keyword', { hasText: 'emitter' }).waitFor();
});

inPage('typing indents, and formatting is one step to undo', { at: 'new' }, async (page) => {
  await write(page, '#');
  await page.keyboard.type('\neffect e do\nif true do\nemitter do\nend\nelse if false do\nemitter do\nend\nend\nend\n');
  await sourceHas(page, '#\neffect e do\n  if true do\n    emitter do\n    end\n  else if false do\n    emitter do\n    end\n  end\nend\n');

  const untidy = RED.replaceAll('  ', '').replace('fg = ', 'fg=');
  await write(page, untidy);
  await press(page, 'Format');
  await sourceHas(page, RED);
  await page.getByRole('textbox', { name: 'Source' }).press('Control+z');
  await sourceHas(page, untidy);
  const onMac = { key: 'Ï', code: 'KeyF', shiftKey: true, altKey: true };
  await page.getByRole('textbox', { name: 'Source' }).dispatchEvent('keydown', onMac);
  await sourceHas(page, RED);

  await write(page, 'effect e(');
  await press(page, 'Format');
  await sees(page, 'cannot be formatted');
});

inPage('sliders change the stage, and are written back', { at: 'new' }, async (page) => {
  await write(page, RED);
  await stageShows(page, 0xff0000);
  await page.getByRole('slider', { name: 'tint, hue' }).fill('120');
  await page.getByRole('slider', { name: 'size' }).press('ArrowRight');
  await stageShows(page, 0x00ff00);
  await sourceHas(page, RED);

  await press(page, 'Write to source');
  await sourceHas(page, patch('0x00ff00').replace('90.0', '91.0'));
  await page.locator('.parameter.changed').first().waitFor({ state: 'detached' });

  await page.getByLabel('tint, in hex').fill('nonsense');
  assert.equal(await page.getByLabel('tint, in hex').getAttribute('aria-invalid'), 'true');
  await page.getByLabel('tint, in hex').fill('#00FFFF');
  await stageShows(page, 0x00ffff);
  await write(page, patch('0xff00ff'));
  await stageShows(page, 0xff00ff);
});

inPage('each type of parameter has a control', { at: 'new' }, async (page) => {
  const header = (values: string[]): string => `effect all(${values.map((value, index) => `p${index} = ${value}`).join(', ')}) do\nend\n`;
  await write(page, header(['1', 'false', 'vec2(1.0, 2.0)', ':a', '"ab"', '[1.0, 2.0]', '[0xff0000]']));
  await page.getByLabel('p0, exactly').fill('500');
  await page.getByRole('checkbox', { name: 'p1' }).check();
  await page.getByLabel('p2 y, exactly').fill('-0,5');
  await page.getByRole('textbox', { name: 'p3' }).fill('b');
  await page.getByRole('textbox', { name: 'p4' }).fill('"');
  await page.getByRole('textbox', { name: 'p5' }).fill('3, 4.5, 6');
  await press(page, 'Add to p6');
  await page.getByLabel('p6 2').fill('#0000ff');
  await press(page, 'Write to source');
  await sourceHas(page, header(['500', 'true', 'vec2(1.0, -0.5)', ':b', '"\\""', '[3.0, 4.5, 6.0]', '[0xff0000, 0x0000ff]']));
});

inPage('choosing another effect of the file keeps what was tuned', { at: 'new' }, async (page) => {
  await write(page, `${RED}effect blue = patch(tint: 0x0000ff)\n`);
  await stageShows(page, 0xff0000);
  await page.getByLabel('tint, in hex').fill('00ff00');
  await page.getByLabel('Effect to play').selectOption('blue');
  await stageShows(page, 0x0000ff);
  await page.getByLabel('Effect to play').selectOption('patch');
  await stageShows(page, 0x00ff00);
});

inPage('a runaway script leaves the editor working', { at: 'example/skyguard', ...MOVING }, async (page) => {
  await sees(page, 'A script is playing');
  await write(page, 'def on_tick(dt :: float) do\n  while true do\n  end\nend\n');
  await sees(page.locator('.stage-pane'), /steps|too long|stopped/);
  await write(page, RED);
  await stageShows(page, 0xff0000);
});
