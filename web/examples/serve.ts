// `npm run examples`: serves the examples on this machine, with the package as it was last built.
import path from 'node:path';
import { ROOT, serve } from '../tests/browser.js';
import { exampleFolders } from '../tests/package/folders.js';

const server = await serve(exampleFolders(path.join(ROOT, 'build-web/package')));
console.log(`The examples are at ${server.url}`);
