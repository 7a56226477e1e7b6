import { limits, Refusal } from './limits.ts';
import type { Bytes } from './project.ts';
import { startsWith } from './text.ts';

export const isPng = (bytes: Uint8Array): boolean => startsWith(bytes, '\x89PNG\r\n\x1a\n');
export const isTiff = (bytes: Uint8Array): boolean => startsWith(bytes, 'II*\0') || startsWith(bytes, 'MM\0*');

export function isImage(bytes: Uint8Array): boolean {
  const signatures: [string, number][] = [['\xff\xd8\xff', 0], ['GIF8', 0], ['WEBPVP8', 8], ['ftypavif', 4]];
  const isBitmap = startsWith(bytes, 'BM') && startsWith(bytes, '\0\0\0\0', 6);
  return isPng(bytes) || isTiff(bytes) || isBitmap || signatures.some(([signature, offset]) => startsWith(bytes, signature, offset));
}

function checkedPixels(name: string, width: number, height: number): number {
  if (Math.max(width, height) <= limits.imageSide) return width * height;
  throw new Refusal(`\`${name}\` is ${width} by ${height} pixels. An image may have ${limits.imageSide} a side.`);
}

/** From the header alone, so that a small file which unpacks to a huge picture is never unpacked. */
export function pngPixels(name: string, bytes: Uint8Array): number {
  if (!isPng(bytes) || bytes.length < 24 || !startsWith(bytes, 'IHDR', 12)) throw new Refusal(`\`${name}\` is damaged, or is no PNG image.`);
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  return checkedPixels(name, header.getUint32(16), header.getUint32(20));
}

/** Mote's hosts load PNG, so an image of another kind that the browser can read becomes one. */
export async function asPng(name: string, bytes: Bytes): Promise<Bytes> {
  if (isPng(bytes)) pngPixels(name, bytes);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes]));
  try {
    // Loading reads only the header.
    await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject }));
    checkedPixels(name, image.naturalWidth, image.naturalHeight);
    const bitmap = await createImageBitmap(new Blob([bytes]));
    if (isPng(bytes)) return bytes;
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`\`${name}\` is damaged, or is a kind of image that this browser cannot read. Save it again as a PNG.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
