import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ROOT } from '../browser.js';
import { mote } from './engine.js';
import { goldenHashes } from './golden.js';

test('the library, a script and a native recording give the golden hashes', () => {
  assert.equal(goldenHashes(mote, ROOT), readFileSync(`${ROOT}/tests/golden/hashes.txt`, 'utf8'));
});
