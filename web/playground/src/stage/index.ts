// All that the rest of the playground uses of the stage.

export { defaultScene, readScene, type Scene } from './scene.ts';
export type * from './types.ts';
