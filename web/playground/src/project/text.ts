function encodingOf(bytes: Uint8Array): string {
  const zeroAt = (...places: number[]): boolean => places.every((at) => bytes[at] === 0 && bytes[at ^ 1] > 0);
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || zeroAt(1, 3, 5)) return 'utf-16le';
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || zeroAt(0, 2, 4)) return 'utf-16be';
  const text = new TextDecoder().decode(bytes);
  const bad = text.match(/\ufffd/g)?.length ?? 0;
  const good = text.match(/[\u0080-\ufffc]/g)?.length ?? 0;
  return bad > good ? 'windows-1252' : 'utf-8';
}

/** A source as an editor saved it, read as the engine reads one. */
export function decodeText(bytes: Uint8Array): string {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\r\n|\r\n?/g, '\n');
  return text.endsWith('\u001a') ? text.slice(0, -1) : text;
}

export function startsWith(bytes: Uint8Array, signature: string, offset = 0): boolean {
  return [...signature].every((character, at) => bytes[offset + at] === character.charCodeAt(0));
}
