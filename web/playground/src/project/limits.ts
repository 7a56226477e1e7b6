/** Links and files come from strangers. What is past one of these is refused before any work is done on it. */
export const limits = {
  sourceBytes: 4 * 2 ** 20,
  fileBytes: 16 * 2 ** 20,
  allFileBytes: 64 * 2 ** 20,
  files: 64,
  /** At which an effect's images, or its imports, are found. */
  paths: 128,
  /** Room for the source, and for each file under its name and in one folder. */
  exportBytes: 132 * 2 ** 20,
  nameLength: 120,
  imageSide: 4096,
  allImagePixels: 64 * 2 ** 20,
  linkLength: 1_000_000,
  unpackedLinkBytes: 8 * 2 ** 20,
};

/** Input that is not taken. The message is for the user. */
export class Refusal extends Error {}
