import { hash } from 'node:crypto';
import { type Dependencies, type FlowFile, parseJson, yieldToEventLoop } from '@bridle/flow';
import type { SelectQueryBuilder } from 'kysely';
import type { Tables } from '../tables.ts';
import { notFound, Owned } from './owned.ts';

export function definitionId(owner: string, body: string): string {
  return hash('sha256', owner + body, 'base64url').slice(0, 22);
}

/** Frozen flow files and their dependencies, which versions and runs name. */
export class Definitions extends Owned {
  async freeze(definition: FlowFile | Dependencies): Promise<string> {
    const body = JSON.stringify(definition);
    // A definition that an erasure has overwritten keeps its id, so the same content gets the next.
    for (let id = definitionId(this.owner, body); ; id = definitionId(this.owner, id)) {
      const stored = await this.#select(id).executeTakeFirst();
      if (stored?.body === body) return id;
      if (stored) continue;
      await this.insertOwn('definitions', { id, body });
      return id;
    }
  }

  /** For an erasure alone. Every process must then forget what it has compiled. */
  async overwrite(id: string, definition: FlowFile | Dependencies): Promise<void> {
    await this.updateOwn('definitions')
      .where('id', '=', id)
      .set({ body: JSON.stringify(definition) })
      .execute();
  }

  /** One at a time, as any may be large. */
  async *all(): AsyncGenerator<{ id: string; frozen: FlowFile | Dependencies }> {
    for (const { id } of await this.selectOwn('definitions').select('id').execute()) {
      yield { id, frozen: await this.get(id) };
      await yieldToEventLoop();
    }
  }

  async get<Definition extends FlowFile | Dependencies = FlowFile>(id: string): Promise<Definition> {
    const row = (await this.#select(id).executeTakeFirst()) ?? notFound('definition', id);
    return parseJson<Definition>(row.body);
  }

  #select(id: string): SelectQueryBuilder<Tables, 'definitions', { body: string }> {
    return this.selectOwn('definitions').select('body').where('id', '=', id);
  }
}
