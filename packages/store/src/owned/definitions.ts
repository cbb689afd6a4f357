import { hash } from 'node:crypto';
import { type Dependencies, type FlowFile, parseJson } from '@bridle/flow';
import { notFound, Owned } from './owned.ts';

export function definitionId(owner: string, body: string): string {
  return hash('sha256', owner + body, 'base64url').slice(0, 22);
}

/** Frozen flow files and their dependencies, which versions and runs name. */
export class Definitions extends Owned {
  async freeze(definition: FlowFile | Dependencies): Promise<string> {
    const body = JSON.stringify(definition);
    const id = definitionId(this.owner, body);
    await this.database
      .insertInto('definitions')
      .values({ id, owner: this.owner, body })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return id;
  }

  async get<Definition extends FlowFile | Dependencies = FlowFile>(id: string): Promise<Definition> {
    const query = this.database.selectFrom('definitions').select('body').where('owner', '=', this.owner);
    const row = (await query.where('id', '=', id).executeTakeFirst()) ?? notFound('definition', id);
    return parseJson<Definition>(row.body);
  }
}
