import { loadMote } from 'mote-particles';
import { censusOf, TICK, type Contender } from './contender.js';

export async function fountainWithMote(alive: number): Promise<Contender> {
  const world = (await loadMote({ wasm: '/wasm/mote.wasm' })).createWorld({ particles: Math.ceil(alive * 1.1) });
  await world.loadUrl('/examples/fountain.mote');
  world.play('fountain', { parameters: { alive } });
  return {
    tick: () => world.advance(TICK),
    census() {
      // Four vertices of five floats for each drop. One too small to see is not drawn, or is drawn larger.
      const { vertices, vertexCount } = world.drawVertices({ layout: 'batches', scale: 100 });
      const floats = new Float32Array(vertices.buffer, vertices.byteOffset, 5 * vertexCount);
      const edges = (i: number): number[] => [1, 6, 11, 16].map((y) => floats[20 * i + y] / 100);
      const middle = (i: number): number => (Math.max(...edges(i)) + Math.min(...edges(i))) / 2;
      const drawn = censusOf(vertexCount / 4, middle, (i) => Math.max(...edges(i)) - middle(i));
      return { ...drawn, live: world.counts().particles };
    },
  };
}
