import { FLOORS } from './scene.ts';
import type { Setting } from './setting.ts';

/** Paints the walls and the area of a floor of pixels, over its effect, at one pixel to a unit. */
export function paintTiles(context: CanvasRect & CanvasFillStrokeStyles, setting: Setting): void {
  const { columns, unit } = FLOORS[setting.floor];
  for (const [tiles, color] of [
    [setting.area, '#5ab4c82e'],
    [setting.walls, '#3a3844'],
  ] as const) {
    context.fillStyle = color;
    tiles.forEach((filled, tile) => {
      if (filled) context.fillRect((tile % columns) * unit, Math.floor(tile / columns) * unit, unit, unit);
    });
  }
}
