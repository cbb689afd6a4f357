import { hash } from 'node:crypto';
import { type FlowFile, parseJson } from '@bridle/flow';
import { notFound, Owned } from './owned.ts';

export function definitionId(owner: string, body: string): string {
  return hash('sha256', owner + body, 'base64url').slice(0, 22);
}

/** Frozen flow files. A version names one, and so does every run. */
export class Definitions extends Owned {
  async freeze(flow: FlowFile): Promise<string> {
    const body = JSON.stringify(flow);
    const id = definitionId(this.owner, body);
    await this.database
      .insertInto('definitions')
      .values({ id, owner: this.owner, body })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return id;
  }

  async get(id: string): Promise<FlowFile> {
    const query = this.database.selectFrom('definitions').select('body').where('owner', '=', this.owner);
    const row = (await query.where('id', '=', id).executeTakeFirst()) ?? notFound('definition', id);
    return parseJson<FlowFile>(row.body);
  }
}
