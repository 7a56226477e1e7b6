const canvas = Object.assign(document.createElement('canvas'), { width: 800, height: 500 });
document.querySelector('main')?.append(canvas);

// A worker has no import map, so it is told where the package is. With a bundler it would simply import it.
const library = new URL('../node_modules/mote-particles/dist/index.js', import.meta.url).href;
const offscreen = canvas.transferControlToOffscreen();
const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
worker.postMessage({ library, canvas: offscreen }, [offscreen]);
