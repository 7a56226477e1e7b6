// The user's images, decoded once for all the worlds that their edits make.

import type { Pixels, World } from 'mote-particles';

import type { Files } from '../types.ts';

const IMAGE_FILE = /\.(png|jpe?g|gif|webp|bmp|avif)$/i;
const MOST_SIDE = 4096;
// A world copies an image for each path that names it.
const MOST_PIXELS = 64 * 2 ** 20;

interface Decoded {
  bytes: Uint8Array;
  /** Or why there are none. */
  pixels: Pixels | string;
}

async function decode(bytes: Uint8Array): Promise<Pixels | string> {
  const bitmap = await createImageBitmap(new Blob([bytes.slice()])).catch(() => undefined);
  if (!bitmap) return 'is damaged, or is not an image';
  const { width, height } = bitmap;
  const context = Math.max(width, height) <= MOST_SIDE ? new OffscreenCanvas(width, height).getContext('2d') : null;
  context?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context?.getImageData(0, 0, width, height) ?? `is more than ${MOST_SIDE.toLocaleString('en')} pixels a side`;
}

function isSame(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

export class Images {
  constructor(private readonly decoded = new Map<string, Decoded>()) {}

  /** Those among `files`. What this has decoded already is not decoded again. */
  async renewed(files: Files): Promise<Images> {
    const decoded = new Map<string, Decoded>();
    // One file may come under many paths.
    const byFile = new Map<Uint8Array, Decoded>();
    for (const [path, bytes] of files) {
      if (typeof bytes === 'string' || !IMAGE_FILE.test(path)) continue;
      const known = this.decoded.get(path);
      const image =
        byFile.get(bytes) ?? (known && isSame(known.bytes, bytes) ? known : { bytes, pixels: await decode(bytes) });
      byFile.set(bytes, image);
      decoded.set(path, image);
    }
    return new Images(decoded);
  }

  /** Sets those that the world lacks, and gives a note for each that it cannot. */
  supply(world: World): string[] {
    const notes = new Set<string>();
    const images = [...new Map(world.images().map((image) => [image.path, image])).values()];
    let room = images.reduce((left, { width, height }) => left - width * height, MOST_PIXELS);
    for (const { path, width } of images) {
      if (width > 0) continue;
      // A file that was dropped on the page has no folder.
      const name = path.slice(path.lastIndexOf('/') + 1);
      const pixels = (this.decoded.get(path) ?? this.decoded.get(name))?.pixels ?? 'is missing. Drop it on the page';
      if (typeof pixels === 'string') {
        notes.add(`The image ${name} ${pixels}.`);
      } else if (pixels.width * pixels.height > room) {
        notes.add(`The image ${name} is left out: the images come to more than ${MOST_PIXELS / 2 ** 20} megapixels.`);
      } else {
        world.setImage(path, pixels);
        room -= pixels.width * pixels.height;
      }
    }
    return [...notes];
  }
}
