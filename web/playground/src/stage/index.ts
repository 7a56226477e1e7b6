// All that the rest of the playground uses of the stage.

export { defaultScene, readScene, type Scene } from './scene.ts';
export { aimOf } from './setting.ts';
export { createStage } from './stage.ts';
export { createThumbnails } from './thumbnails.ts';
export type * from './types.ts';
