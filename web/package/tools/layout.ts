// Writes src/native/layout.ts again, after a change to mote.h.
import { writeFileSync } from 'node:fs';
import { layoutModule, readHeader } from './header.js';

writeFileSync(new URL('../src/native/layout.ts', import.meta.url), layoutModule(readHeader()));
