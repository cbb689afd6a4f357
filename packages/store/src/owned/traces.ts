import {
  asPublished,
  BridleError,
  type CustomTool,
  type Dependencies,
  type FlowFile,
  isLiveTrigger,
  type Json,
  mapChildren,
  parseJson,
  type ReviewedTool,
  type RunEvent,
  runTraits,
  type TestCase,
  type ToolVersion,
  yieldToEventLoop,
} from '@bridle/flow';
import { sql } from 'kysely';
import type { Database, Tables } from '../tables.ts';
import { inTransaction } from '../transaction.ts';
import { Definitions } from './definitions.ts';
import { eraseRuns } from './erase-runs.ts';
import { Owned } from './owned.ts';
import { type Place, scrubRows } from './scrub-rows.ts';
import { ToolDrafts } from './tool-drafts.ts';

/** Knows one customer's values. `json` gives the same thing back when it holds none. */
export interface Scrubber {
  json<Value>(value: Value): Value;
  isTheirPaste(tool: CustomTool): boolean;
  withoutPaste(tool: CustomTool): CustomTool | undefined;
}

/** Makes a test case expect the one tool where it recorded the other. */
type Rewrite = (testCase: TestCase, before: CustomTool, after: CustomTool) => TestCase;

type Frozen = FlowFile | Dependencies;
const runColumns = ['id', 'trigger', 'customer', 'definition_id', 'dependencies_id', 'status', 'ended_at'] as const;
type Run = Pick<Tables['runs'], (typeof runColumns)[number]>;

const RUNS_PER_PAGE = 1000;

/** The same object, unless `change` gives another value for one of its fields. */
function withPart<Whole>(whole: Whole, name: string, change: (part: Json) => Json): Whole {
  return mapChildren(whole as Json, (part, key) => (key === name ? change(part) : part)) as Whole;
}

/**
 * What one customer has left outside their own runs: in tools, flows, frozen definitions, and the runs of these. It is
 * taken out in place, so that every id and version still means something. The scrubber spares what an author wrote into
 * anything that still runs, so of a flow only the pins change, and of a tool only what its paste brought along.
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
   * Scrubs the runs of those definitions, and the workspace's own tests and chats, and says how many changed. Called again,
   * it takes the runs that had not ended, and those that have begun since.
   */
  async scrubRuns(): Promise<number> {
    const runs = this.selectOwn('runs').select(runColumns);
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
      await yieldToEventLoop();
    }
  }

  /** Scrubs tools, flows and all else that outlives runs, and says how many things changed. `by` is in a tool's history. */
  async scrubKept(by: string, rewrite: Rewrite): Promise<number> {
    const rows = sql`owner = ${this.owner}`;
    const ofFlows = sql`flow_id in (select id from flows where owner = ${this.owner})`;
    const counts = [
      await this.#scrub({ table: 'tool_revisions', rows, key: ['name', 'revision'], json: ['changes'] }),
      await this.#scrubTestCases(rewrite),
      await this.#scrub({ table: 'tool_versions', rows, key: ['name', 'version'], json: ['definition'] }),
      await this.#scrub({ table: 'flow_versions', rows: ofFlows, key: ['flow_id', 'version'], text: ['note'] }),
      await this.#scrub({
        table: 'acceptances',
        rows,
        key: ['flow_id', 'fingerprint'],
        json: ['finding'],
        text: ['reason'],
      }),
      await this.#scrub({ table: 'notes', rows, key: ['id'], text: ['text'] }),
      await this.#scrub({ table: 'conversations', rows, key: ['id'], text: ['title'] }),
      await this.#scrubPins(),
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
      const definition = this.#scrubber.withoutPaste(version.definition) ?? this.#scrubber.json(version.definition);
      return (definition === version.definition ? item : { ...version, definition }) as Json;
    }) as Dependencies['tools'];
    const flows = this.#scrubber.json(frozen.flows);
    return tools === frozen.tools && flows === frozen.flows ? frozen : { ...frozen, tools, flows };
  }

  async #scrubRun(run: Run): Promise<boolean> {
    const { id, trigger, customer, dependencies_id, ended_at } = run;
    const rows = sql`run_id = ${id}`;
    const events: Place<'run_events'> = { table: 'run_events', rows, key: ['position'], json: ['events'] };
    const scrubEvents = (change: (event: RunEvent) => unknown): Promise<number> =>
      this.#scrub(events, (all) => mapChildren(all, (event) => change(event as RunEvent) as Json));
    if (ended_at === null) {
      // It goes on from its record, so only what is there for show may change.
      this.#unfinished.push(run);
      const approvals: Place<'approvals'> = { table: 'approvals', rows, key: ['id'], json: ['request'] };
      const count = await scrubEvents((event) => this.#withoutShown(event));
      if (count > 0) await this.#scrub(approvals, (request) => this.#shownRequest(request));
      return count > 0;
    }
    const isPaste = this.#holders.get(dependencies_id ?? '') === true;
    if ((await scrubEvents((event) => this.#event(event))) === 0 && !isPaste) return false;
    // A tool's test that names the customer was about them, and so is all of its reply.
    if (isPaste || (runTraits[trigger].isToolTest && customer === null)) {
      await inTransaction(this.database, (transaction) => eraseRuns(transaction, [id]));
      return true;
    }
    await this.#scrub({ table: 'runs', rows: sql`id = ${id}`, key: ['id'], text: ['summary', 'search_text'] });
    await this.#scrub({ table: 'downloads', rows, key: ['id'], text: ['name', 'content'] });
    await this.#scrub({
      table: 'approvals',
      rows,
      key: ['id'],
      json: ['arguments', 'filled', 'request'],
      text: ['message', 'detail', 'reason'],
    });
    return true;
  }

  /** A customer's id can be any text, an event's type too. */
  #event(event: RunEvent): RunEvent {
    const scrubbed = this.#scrubber.json(event);
    return scrubbed.type === event.type ? scrubbed : ({ ...scrubbed, type: event.type } as RunEvent);
  }

  #withoutShown(event: RunEvent): RunEvent {
    if (event.type === 'call.sent') return withPart(event, 'request', (request) => this.#shownRequest(request));
    if (event.type !== 'call.asked') return event;
    return withPart(event, 'question', (question) =>
      withPart(question, 'request', (request) => this.#shownRequest(request)),
    );
  }

  /** Its headers alone. The rest has the call's arguments, which an approver must see as they will be sent. */
  #shownRequest(request: Json): Json {
    return withPart(request, 'headers', (headers) => this.#scrubber.json(headers));
  }

  /** Before the tools' versions, since a recording knows a tool by all that it said. */
  async #scrubTestCases(rewrite: Rewrite): Promise<number> {
    const versions = this.selectOwn('tool_versions').select('definition');
    const changed: [CustomTool, CustomTool][] = [];
    for (const { definition } of await versions.execute()) {
      const before = parseJson<CustomTool>(definition);
      const after = this.#scrubber.json(before);
      if (after !== before) changed.push([before, after]);
      await yieldToEventLoop();
    }
    return this.#scrub({ table: 'test_cases', rows: sql`owner = ${this.owner}`, key: ['id'], json: ['body'] }, (body) =>
      this.#scrubber.json(
        changed.reduce((testCase, tools) => rewrite(testCase, ...tools), body as unknown as TestCase),
      ),
    );
  }

  /** A new revision, so that a designer that is open does not save the values back. */
  async #scrubPins(): Promise<number> {
    const flows = this.selectOwn('flows');
    let count = 0;
    const ids = (await flows.select('id').execute()).map(({ id }) => id);
    for (const id of ids) {
      const row = await flows.select(['draft', 'revision']).where('id', '=', id).executeTakeFirst();
      if (!row) continue;
      const { draft, revision } = row;
      const before = parseJson<FlowFile>(draft);
      const flow = withPart(before, 'nodes', (nodes) =>
        mapChildren(nodes, (node) => withPart(node, 'pinned', (pinned) => this.#scrubber.json(pinned))),
      );
      await yieldToEventLoop();
      if (flow === before) continue;
      const { numUpdatedRows } = await this.updateOwn('flows')
        .set({ draft: JSON.stringify(flow), revision: revision + 1 })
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
      await definitions.overwrite(id, this.#frozen(await definitions.get<Frozen>(id)));
      await yieldToEventLoop();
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
      const tool: ReviewedTool = this.#scrubber.json(asPublished(draft.tool));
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
