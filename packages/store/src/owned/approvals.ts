import { type JsonObject, parseJson } from '@bridle/flow';
import type { Approval } from '@bridle/flow/api';
import { iso, type Page, type PageRequest, toPage } from '../page.ts';
import { notFound, Owned } from './owned.ts';

/** The questions that an account's runs have asked. The journal writes them, and holds the answers. */
export class Approvals extends Owned {
  /** Those that wait, the oldest first. */
  async listOpen(request: PageRequest & { run?: string }): Promise<Page<Approval>> {
    const rows = await this.database
      .selectFrom('approvals')
      .leftJoin('flows', 'flows.id', 'approvals.flow_id')
      .selectAll('approvals')
      .select(['flows.slug', 'flows.name'])
      .where('approvals.owner', '=', this.owner)
      .where('open', '=', 1)
      .where('number', '>', Number(request.cursor) || 0)
      .$if(request.run !== undefined, (query) => query.where('run_id', '=', request.run as string))
      .orderBy('number')
      .limit(request.limit + 1)
      .execute();
    return toPage(
      rows,
      request,
      (row) => row.number,
      (row) => ({
        id: row.id,
        kind: row.kind,
        run: row.run_id,
        flow: row.slug,
        flowName: row.name,
        node: row.node,
        tool: row.tool,
        arguments: parseJson<JsonObject>(row.arguments),
        request: row.request === null ? null : parseJson<JsonObject>(row.request),
        detail: row.detail,
        createdAt: iso(row.created_at),
        expiresAt: row.expires_at === null ? null : iso(row.expires_at),
      }),
    );
  }

  async runOf(id: string): Promise<string> {
    const query = this.database.selectFrom('approvals').select('run_id').where('owner', '=', this.owner);
    return (await query.where('id', '=', id).executeTakeFirst())?.run_id ?? notFound('approval', id);
  }
}
