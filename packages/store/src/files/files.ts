import type { RunHeader } from '@bridle/engine';
import { type Compilable, type Selectable, type SelectQueryBuilder, sql } from 'kysely';
import { conversationRuns } from '../conversation-runs.ts';
import { statementOf } from '../insert-rows.ts';
import { Owned } from '../owned/owned.ts';
import { isOpenTo } from '../owned/personal.ts';
import type { Database, Tables } from '../tables.ts';
import type { Writer } from '../writer.ts';
import { afterGrace, holding, inBatches, isOpenToFlows } from './holds.ts';

export type FileRow = Selectable<Tables['files']>;

type BegunFile = Pick<FileRow, 'id' | 'name' | 'type' | 'place' | 'uploader' | 'customer' | 'guarded'>;

const RUNS_PER_QUERY = 100;

/** What a workspace knows of its files. Anyone who can start a run causes these writes, so they go through the writer. */
export class Files extends Owned {
  readonly #writer: Writer;

  constructor(database: Database, owner: string, writer: Writer) {
    super(database, owner);
    this.#writer = writer;
  }

  async totalBytes(): Promise<number> {
    return (await this.selectOwn('file_totals').select('bytes').executeTakeFirst())?.bytes ?? 0;
  }

  /** To be called before its first byte is written. */
  begin(file: BegunFile): Promise<void> {
    const row = { ...file, owner: this.owner, bytes: 0, sha256: '', created_at: Date.now(), check_at: afterGrace() };
    return this.#commit([this.database.insertInto('files').values({ ...row, state: 'writing' })]);
  }

  /** To be called once its bytes are on disk. False if it was removed meanwhile. */
  async finish(id: string, facts: Pick<FileRow, 'bytes' | 'sha256'>, runId: string | undefined): Promise<boolean> {
    const { database, owner } = this;
    const stored = this.selectOwn('files')
      .select(['owner', 'bytes'])
      .where('id', '=', id)
      .where('state', '=', 'stored');
    await this.#commit([
      this.updateOwn('files')
        .set({ ...facts, state: 'stored' })
        .where('id', '=', id)
        .where('state', '=', 'writing'),
      database
        .insertInto('file_totals')
        .columns(['owner', 'bytes'])
        .expression(stored)
        .onConflict((conflict) =>
          conflict.column('owner').doUpdateSet({ bytes: sql`file_totals.bytes + excluded.bytes` }),
        ),
      ...(runId ? holding(database, { owner, id: runId }, [id]) : []),
    ]);
    return (await stored.executeTakeFirst()) !== undefined;
  }

  /** Those of these that are stored. */
  async find(ids: readonly string[]): Promise<FileRow[]> {
    const stored = this.selectOwn('files').selectAll().where('state', '=', 'stored');
    return (await Array.fromAsync(inBatches(ids), (batch) => stored.where('id', 'in', batch).execute())).flat();
  }

  /** The id of an earlier upload of the same bytes, which is then kept as long as a new one would be. */
  async keepUpload(sha256: string, uploader: string, customer: string | undefined): Promise<string | undefined> {
    const same = this.selectOwn('files').select('id').where('sha256', '=', sha256).where('uploader', '=', uploader);
    const stored = same.where('customer', customer ? '=' : 'is', customer ?? null).where('state', '=', 'stored');
    const { id } = (await stored.limit(1).executeTakeFirst()) ?? {};
    if (!id) return undefined;
    const kept = this.updateOwn('files').where('id', '=', id).where('state', '=', 'stored');
    await this.#commit([kept.set({ check_at: afterGrace() })]);
    return (await this.find([id]))[0]?.id;
  }

  /** The oldest file with this one's content and restrictions, among those that a flow holds or `uploader` stored. */
  async findAlike(
    { sha256, customer, guarded }: Pick<FileRow, 'sha256' | 'customer' | 'guarded'>,
    uploader: string = '',
  ): Promise<string | undefined> {
    const held = this.selectOwn('file_holds').select('file_id').where('flow_id', 'is not', null);
    const alike = this.selectOwn('files')
      .select('id')
      .where('state', '=', 'stored')
      .where('sha256', '=', sha256)
      .where('guarded', '=', guarded)
      .where('customer', customer === null ? 'is' : '=', customer)
      .where((row) => row.or([row('uploader', '=', uploader), row('id', 'in', held)]));
    return (await alike.orderBy('created_at').orderBy('id').limit(1).executeTakeFirst())?.id;
  }

  holdForRun(runId: string, ids: readonly string[]): Promise<void> {
    return this.#commit(holding(this.database, { owner: this.owner, id: runId }, ids));
  }

  /** Has them removed now, unless something holds them. */
  discard(ids: readonly string[]): Promise<void> {
    return this.#commit([this.updateOwn('files').set({ check_at: Date.now() }).where('id', 'in', ids)]);
  }

  /** Has a customer's files removed, whatever holds them. */
  async discardOfCustomer(customer: string): Promise<number> {
    const theirs = this.updateOwn('files').where('customer', '=', customer);
    return Number((await theirs.set({ state: 'removing', check_at: Date.now() }).executeTakeFirst()).numUpdatedRows);
  }

  async isHeldByRun(id: string, runId: string): Promise<boolean> {
    return (await this.#holds(id).where('holder', '=', runId).executeTakeFirst()) !== undefined;
  }

  async isHeldByFlow(id: string): Promise<boolean> {
    return (await this.#holds(id).where('flow_id', 'is not', null).executeTakeFirst()) !== undefined;
  }

  async isHeldInConversation(id: string, run: RunHeader): Promise<boolean> {
    const turns = conversationRuns(this.database, run).clearOrderBy();
    return (await this.#holds(id).where('holder', 'in', turns).executeTakeFirst()) !== undefined;
  }

  /** Whether a run holds it that this person may see: one of the workspace's, or a turn of their own chat. */
  async isHeldInSightOf(id: string, userId: string | undefined): Promise<boolean> {
    const holds = this.#holds(id).innerJoin('runs', 'runs.id', 'file_holds.holder').where(isOpenTo(userId));
    return (await holds.executeTakeFirst()) !== undefined;
  }

  /** The runs of a key's that hold it, the latest first. */
  async *runsOfKey(id: string, keyId: string): AsyncGenerator<string> {
    const holds = this.#holds(id).innerJoin('runs', 'runs.id', 'file_holds.holder').where('runs.key_id', '=', keyId);
    const latest = holds.orderBy('runs.id', 'desc').limit(RUNS_PER_QUERY);
    for (let rows = await latest.execute(); rows.length > 0; ) {
      yield* rows.map(({ holder }) => holder);
      rows = await latest.where('runs.id', '<', rows.at(-1)?.holder ?? '').execute();
    }
  }

  /** The ids of those that any flow may take. */
  async openToFlows(ids: readonly string[]): Promise<string[]> {
    const open = this.selectOwn('files').select('id').where('state', '=', 'stored').where(isOpenToFlows(undefined));
    const batches = await Array.fromAsync(inBatches(ids), (batch) => open.where('id', 'in', batch).execute());
    return batches.flat().map(({ id }) => id);
  }

  #holds(id: string): SelectQueryBuilder<Tables, 'file_holds', { holder: string }> {
    return this.selectOwn('file_holds').select('file_holds.holder').where('file_id', '=', id).limit(1);
  }

  #commit(queries: Compilable[]): Promise<void> {
    return this.#writer.commit(queries.map(statementOf));
  }
}
