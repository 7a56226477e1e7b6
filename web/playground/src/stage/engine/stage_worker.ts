import type { Command, Report } from '../protocol.ts';
import { startMote } from './mote.ts';
import { Theatre } from './theatre.ts';

function report(message: Report): void {
  postMessage(message);
}

function giveUp(lead: string, error: unknown): void {
  report({ type: 'broken', message: `${lead}\n${error instanceof Error ? error.message : String(error)}` });
}

let theatre: Theatre | undefined;
let unfinished = 0;

// Commands wait their turn behind the engine's download, and behind a load that decodes images.
let queue: Promise<unknown> = startMote().then(
  (mote) => (theatre = new Theatre(mote, report)),
  (error: unknown) => giveUp('The engine could not start.', error),
);

onmessage = ({ data }: MessageEvent<Command>) => {
  if (data.type === 'ping') return report({ type: 'pong', busy: unfinished > 0 || theatre?.busy === true });
  unfinished++;
  queue = queue
    .then(() => theatre?.obey(data))
    .catch((error: unknown) => giveUp('The engine stopped.', error))
    .finally(() => unfinished--);
};

report({ type: 'pong', busy: true });
