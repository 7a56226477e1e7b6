// Builds the package into build-web/package, which `npm pack` or `npm publish` then takes.
import { fileURLToPath } from 'node:url';
import { bundle, declare } from './bundle.js';

const folder = fileURLToPath(new URL('../../../build-web/package', import.meta.url));
await bundle(folder);
await declare(folder);
