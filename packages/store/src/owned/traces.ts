import {
  asPublished,
  BridleError,
  type CustomTool,
  type Dependencies,
  type FlowFile,
  giveTurn,
  type Json,
  mapChildren,
  parseJson,
  type ReviewedTool,
  type ToolVersion,
  withoutPins,
} from '@bridle/flow';
import { isLiveTrigger } from '@bridle/flow/api';
import { sql } from 'kysely';
import type { Database, Tables } from '../tables.ts';
import { Definitions, definitionId } from './definitions.ts';
import { eraseRuns } from './erase-runs.ts';
import { Owned } from './owned.ts';
import { type Place, scrubRows } from './scrub-rows.ts';
import { ToolDrafts } from './tool-drafts.ts';

/** Knows one customer's values. `json` and `tool` give the same thing back when it holds none. */
export interface Scrubber {
  json<Value>(value: Value): Value;
  tool<Tool extends CustomTool>(tool: Tool): Tool;
  isTheirPaste(tool: CustomTool): boolean;
  withoutPaste(tool: CustomTool): CustomTool | undefined;
}

type Frozen = FlowFile | Dependencies;
type Run = Pick<
  Tables['runs'],
  'id' | 'trigger' | 'customer' | 'definition_id' | 'dependencies_id' | 'status' | 'ended_at'
>;

const RUNS_PER_PAGE = 1000;

/**
 * What one customer has left outside their own runs: in tools, flows, frozen definitions, and the runs of these. It is
 * taken out in place, so that every id and version still means something.
 */
export class Traces extends Owned {
  readonly #scrubber: Scrubber;
  /** The frozen definitions that hold a value, each with whether it is a request about the customer, as pasted. */
  readonly #holders = new Map<string, boolean>();
  /** The runs up to this one have been looked at, and these of them had not ended. */
  #lastRun = '';
  #unfinished: Run[] = [];

  constructor(database: Database, owner: string, scrubber: Scrubber) {
    super(database, owner);
    this.#scrubber = scrubber;
  }

  /** The runs that are under way with a definition that holds a value. They may still record it. */
  get running(): string[] {
    return this.#unfinished.filter((run) => run.status === 'running' && this.#usesHolder(run)).map(({ id }) => id);
  }

  /** The first step. It changes nothing. */
  async findDefinitions(): Promise<void> {
    for await (const { id, frozen } of new Definitions(this.database, this.owner).all()) {
      if (this.#frozen(frozen) === frozen) continue;
      const tools = 'tools' in frozen ? Object.values(frozen.tools) : [];
      this.#holders.set(
        id,
        tools.some(({ definition }) => this.#scrubber.withoutPaste(definition)),
      );
    }
  }

  /**
   * Scrubs the runs of those definitions, and the account's own tests and chats, and says how many changed. Called again,
   * it takes the runs that had not ended, and those that have begun since.
   */
  async scrubRuns(): Promise<number> {
    const runs = this.database
      .selectFrom('runs')
      .select(['id', 'trigger', 'customer', 'definition_id', 'dependencies_id', 'status', 'ended_at'])
      .where('owner', '=', this.owner);
    let count = 0;
    for (const { id } of this.#unfinished.splice(0))
      for (const run of await runs.where('id', '=', id).execute()) count += Number(await this.#scrubRun(run));
    for (;;) {
      const page = await runs.where('id', '>', this.#lastRun).orderBy('id').limit(RUNS_PER_PAGE).execute();
      for (const run of page) {
        if (!isLiveTrigger(run.trigger) || this.#usesHolder(run)) count += Number(await this.#scrubRun(run));
        this.#lastRun = run.id;
      }
      if (page.length < RUNS_PER_PAGE) return count;
      await giveTurn();
    }
  }

  /** Scrubs tools, flows and all else that outlives runs, and says how many things changed. `by` is in a tool's history. */
  async scrubKept(by: string): Promise<number> {
    const rows = sql`owner = ${this.owner}`;
    const ofFlows = sql`flow_id in (select id from flows where owner = ${this.owner})`;
    const counts = [
      await this.#scrub({ table: 'tool_revisions', rows, key: ['name', 'revision'], json: ['changes'] }),
      await this.#scrub({ table: 'tool_versions', rows, key: ['name', 'version'], json: ['definition'] }, (tool) =>
        this.#scrubber.tool(tool as CustomTool),
      ),
      await this.#scrub({ table: 'flow_versions', rows: ofFlows, key: ['flow_id', 'version'], text: ['note'] }),
      await this.#scrub({
        table: 'acceptances',
        rows,
        key: ['flow_id', 'fingerprint'],
        json: ['finding'],
        text: ['reason'],
      }),
      await this.#scrub({ table: 'schedules', rows, key: ['flow_id', 'id'], json: ['body'] }),
      await this.#scrub({ table: 'test_cases', rows, key: ['id'], json: ['body'] }),
      await this.#scrub({ table: 'notes', rows, key: ['id'], text: ['text'] }),
      await this.#scrub({ table: 'conversations', rows, key: ['id'], text: ['title'] }),
      await this.#scrubFlowDrafts(),
      await this.#scrubDefinitions(),
      await this.#scrubToolDrafts(by),
    ];
    return counts.reduce((sum, count) => sum + count);
  }

  #scrub<Table extends keyof Tables>(place: Place<Table>, change?: (value: Json) => unknown): Promise<number> {
    return scrubRows(this.database, place, (value) => (change ? (change(value) as Json) : this.#scrubber.json(value)));
  }

  #usesHolder({ definition_id, dependencies_id }: Run): boolean {
    return this.#holders.has(definition_id) || this.#holders.has(dependencies_id ?? '');
  }

  #frozen(frozen: Frozen): Frozen {
    if (!('tools' in frozen)) return this.#scrubber.json(frozen);
    const tools = mapChildren(frozen.tools as Json, (item) => {
      const version = item as ToolVersion;
      const definition = this.#scrubber.withoutPaste(version.definition) ?? this.#scrubber.tool(version.definition);
      return (definition === version.definition ? item : { ...version, definition }) as Json;
    }) as Dependencies['tools'];
    const flows = this.#scrubber.json(frozen.flows);
    return tools === frozen.tools && flows === frozen.flows ? frozen : { tools, flows };
  }

  async #scrubRun(run: Run): Promise<boolean> {
    const { id, trigger, customer, dependencies_id, ended_at } = run;
    if (ended_at === null) this.#unfinished.push(run);
    const rows = sql`run_id = ${id}`;
    const events: Place<'run_events'> = { table: 'run_events', rows, key: ['position'], json: ['events'] };
    const isPaste = this.#holders.get(dependencies_id ?? '') === true;
    if ((await this.#scrub(events)) === 0 && !isPaste) return false;
    // A tool's test that names the customer was about them, and so is all of its reply.
    if (ended_at !== null && (isPaste || (trigger === 'tool' && customer === null))) {
      await this.database.transaction().execute((transaction) => eraseRuns(transaction, [id]));
      return true;
    }
    await this.#scrub({ table: 'runs', rows: sql`id = ${id}`, key: ['id'], text: ['summary'] });
    await this.#scrub({ table: 'downloads', rows, key: ['id'], text: ['name', 'content'] });
    await this.#scrub({
      table: 'approvals',
      rows,
      key: ['id'],
      json: ['arguments', 'request'],
      text: ['message', 'detail', 'reason'],
    });
    return true;
  }

  /** A new revision, so that a designer that is open does not save the values back. */
  async #scrubFlowDrafts(): Promise<number> {
    const flows = this.database.selectFrom('flows').where('owner', '=', this.owner);
    let count = 0;
    const ids = (await flows.select('id').execute()).map(({ id }) => id);
    for (const id of ids) {
      const { draft, revision } = await flows
        .select(['draft', 'revision'])
        .where('id', '=', id)
        .executeTakeFirstOrThrow();
      const before = parseJson<FlowFile>(draft);
      const flow = this.#scrubber.json(before);
      await giveTurn();
      if (flow === before) continue;
      const draft_id = definitionId(this.owner, JSON.stringify(withoutPins(flow)));
      const { numUpdatedRows } = await this.database
        .updateTable('flows')
        .set({ name: flow.name, draft: JSON.stringify(flow), draft_id, revision: revision + 1 })
        .where('id', '=', id)
        .where('revision', '=', revision)
        .executeTakeFirst();
      if (numUpdatedRows) count++;
      else ids.push(id);
    }
    return count;
  }

  async #scrubDefinitions(): Promise<number> {
    const definitions = new Definitions(this.database, this.owner);
    for (const id of this.#holders.keys()) {
      const scrubbed = this.#frozen(await definitions.get<Frozen>(id));
      // A version is compared with its draft by id, so it moves to the id of what it now says.
      if (!('tools' in scrubbed)) {
        const definition_id = await definitions.freeze(scrubbed);
        await this.database
          .updateTable('flow_versions')
          .set({ definition_id })
          .where('definition_id', '=', id)
          .execute();
      }
      await definitions.overwrite(id, scrubbed);
      await giveTurn();
    }
    return this.#holders.size;
  }

  async #scrubToolDrafts(by: string): Promise<number> {
    const drafts = new ToolDrafts(this.database, this.owner);
    const theirs = (await drafts.list()).filter(
      ({ tool, notes }) => this.#scrubber.isTheirPaste(tool) || this.#scrubber.json(notes) !== notes,
    );
    for (const draft of theirs) {
      // The examples of the model's parameters, such as an order's number, came from the same request.
      const tool: ReviewedTool = this.#scrubber.tool(asPublished(draft.tool));
      try {
        await drafts.save({ ...draft, tool, notes: this.#scrubber.json(draft.notes) }, by, [
          'Removed a deleted customer’s values',
        ]);
      } catch (error) {
        if (error instanceof BridleError && error.code === 'draft_changed') return this.#scrubToolDrafts(by);
        throw error;
      }
    }
    return theirs.length;
  }
}
