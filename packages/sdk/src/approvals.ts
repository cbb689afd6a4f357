import type { Approval } from '@bridle/api';
import type { Decision } from '@bridle/flow';
import type { Client } from './client.ts';

/** What waits for a person. It needs a full key. */
export class Approvals {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  /** All that waits, the oldest first; or all that was decided, the newest first. */
  async list(filter: { run?: string; status?: 'waiting' | 'decided' } = {}): Promise<Approval[]> {
    const all: Approval[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.#client.call('GET /api/approvals', { query: { ...filter, cursor, limit: 200 } });
      all.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor);
    return all;
  }

  approve(id: string): Promise<void> {
    return this.decide(id, 'approve');
  }

  /** The model is told the reason. */
  decline(id: string, reason?: string): Promise<void> {
    return this.decide(id, 'decline', reason);
  }

  /** Also settles a write whose outcome is unknown, with `retry`, `done` or `fail`. */
  async decide(id: string, decision: Decision, reason?: string): Promise<void> {
    await this.#client.call('POST /api/approvals/:id', { id, body: { decision, reason } });
  }
}
