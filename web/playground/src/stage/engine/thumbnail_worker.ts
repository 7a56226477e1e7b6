import type { ThumbnailCommand, ThumbnailReport } from '../protocol.ts';
import { startMote } from './mote.ts';
import { Reel } from './reel.ts';

function report(message: ThumbnailReport): void {
  postMessage(message);
}

const reel = startMote().then((mote) => new Reel(mote, report));

onmessage = ({ data }: MessageEvent<ThumbnailCommand>) => {
  reel
    .then((ready) => ready.obey(data))
    .catch((error: unknown) =>
      report({ type: 'broken', message: error instanceof Error ? error.message : String(error) }),
    );
};
