addEventListener('message', async ({ data: { library, canvas } }) => {
  /** @type {typeof import('mote-particles')} */
  const { loadMote, WebGLRenderer } = await import(library);
  const world = (await loadMote()).createWorld({ interpolate: true });
  const renderer = new WebGLRenderer(canvas);
  const view = { background: '#05060c' };

  world.loadLibrary(['galaxy']);
  world.play('galaxy', { origin: { x: canvas.width / 2, y: canvas.height / 2 } }).prewarm(200);

  let then = performance.now();
  requestAnimationFrame(function frame() {
    const now = performance.now();
    world.advance(Math.min((now - then) / 1000, 1));
    then = now;
    renderer.render(world, view);
    requestAnimationFrame(frame);
  });
});
