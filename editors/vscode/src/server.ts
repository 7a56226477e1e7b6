import { LanguageClient } from 'vscode-languageclient/node';
import { launchOf } from './command';
import { findProgram } from './program';

export class LanguageServer {
  private client: LanguageClient | undefined;
  // Starts and stops take turns, or two quick changes of a setting could leave two servers running.
  private turn = Promise.resolve();

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.closeClient();
      const command = await findProgram('lsp');
      if (command === undefined) return;
      this.client = new LanguageClient(
        'mote',
        'Mote',
        launchOf(command, ['lsp']),
        { documentSelector: ['file', 'untitled'].map((scheme) => ({ language: 'mote', scheme })) },
      );
      await this.client.start();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.closeClient());
  }

  private inTurn(action: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(action, action);
    return this.turn;
  }

  private async closeClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) await client.dispose();
  }
}
