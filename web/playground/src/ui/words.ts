import { el } from './dom.ts';

/** Mote's messages put code between backticks. */
export function withCode(message: string): (Node | string)[] {
  return message.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? el('code', {}, part) : part));
}

export function byteSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} bytes`;
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} KiB` : `${Number((bytes / 2 ** 20).toFixed(1))} MiB`;
}

export function timeAgo(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes >= 24 * 60) return new Date(time).toLocaleDateString('en', { dateStyle: 'medium' });
  return minutes < 60 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`;
}
