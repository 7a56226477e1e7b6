// The images that effects name. The engine keeps their pixels, and this what a renderer needs of them.
import { MoteError } from '../errors.js';
import type { ImageFile, Pixels } from '../types.js';
import { refuse, whole } from './checks.js';
import type { Handle } from './handle.js';
import * as C from './layout.js';
import { collect } from './records.js';

const MOST_IMAGE_SIDE = 8192;

export function checkPixels({ width, height, data }: Pixels, mostSide: number): void {
  const bytes = 4 * whole(width, 'a width', 0, mostSide) * whole(height, 'a height', 0, mostSide);
  if (data?.BYTES_PER_ELEMENT !== 1 || data.length !== bytes) {
    refuse(`${width} by ${height} pixels need ${bytes} bytes in \`data\``);
  }
}

export const canDecode = (): boolean =>
  typeof createImageBitmap === 'function' && typeof OffscreenCanvas === 'function';

export async function decode(path: string, bytes: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  if (!canDecode()) throw new MoteError('unsupported', 'images cannot be decoded here; use readImage and setImage');
  const bitmap = await createImageBitmap(new Blob([bytes])).catch((cause: unknown) => {
    throw new MoteError('file-error', `cannot decode the image ${path}`, [], { cause });
  });
  try {
    const { width, height } = bitmap;
    if (Math.max(width, height) > MOST_IMAGE_SIDE) refuse(`the image ${path} is more than 8,192 pixels a side`);
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    if (!context) throw new MoteError('unsupported', 'there is no 2D canvas to decode images with');
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, width, height);
  } finally {
    bitmap.close();
  }
}

export class Images {
  readonly #handle: Handle;
  readonly #tags = new Map<string, number>();
  readonly byTag: (Pixels | undefined)[] = [];

  constructor(handle: Handle) {
    this.#handle = handle;
  }

  list(): ImageFile[] {
    const { c, memory, address } = this.#handle;
    return collect(
      (index) => c.mote_image_at(address, index),
      (at) => ({
        path: memory.textAt(at + C.Image.path),
        width: memory.i32(at + C.Image.width),
        height: memory.i32(at + C.Image.height),
      }),
    );
  }

  read(path: string): Uint8Array<ArrayBuffer> {
    const { c, memory, address } = this.#handle;
    return memory.scoped(() => {
      const out = memory.take(8);
      this.#handle.check(c.mote_read_image(address, memory.takeText(path), out, out + 4));
      return memory.copy(memory.u32(out), memory.u32(out + 4));
    });
  }

  set(path: string, image: Pixels | undefined): void {
    const { c, memory, address } = this.#handle;
    const tag = this.#tags.get(path) ?? this.#tags.size;
    memory.scoped(() => {
      const at = memory.takeSized(C.Image.BYTES);
      memory.setU32(at + C.Image.path, memory.takeText(path));
      if (image) {
        checkPixels(image, MOST_IMAGE_SIDE);
        memory.setU32(at + C.Image.width, image.width);
        memory.setU32(at + C.Image.height, image.height);
        memory.setU32(at + C.Image.pixels, memory.takeBytes(image.data));
        memory.setU32(at + C.Image.tag, tag);
      }
      this.#handle.check(c.mote_set_image(address, at));
    });
    this.#tags.set(path, tag);
    this.byTag[tag] = image && { width: image.width, height: image.height, data: new Uint8Array(image.data) };
  }
}
