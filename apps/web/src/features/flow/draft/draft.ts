import type { FlowDetail, SeenDraft } from '@bridle/api';
import { builtInCatalog, type FlowFile, isSameJson, type Path, type ToolCatalog } from '@bridle/flow';
import { ApiError } from '@bridle/sdk';
import { createStore, type StoreApi } from 'zustand';
import { api } from '../../../api.ts';
import { queryClient } from '../../../query-client.ts';
import { refresh } from '../../../shell/refresh.ts';
import { toast } from '../../../ui/toast.tsx';
import { withPositions } from '../../canvas/layout.ts';
import { edgeKey } from '../../canvas/wires.ts';
import type { JudgedFinding } from '../../scan/judged-finding.ts';
import { flowKey } from '../use-flow.ts';
import { Autosave, type SaveState, type Stored } from './autosave.ts';
import { emptyHistory, type History, travelled, withRenames, withStep } from './history.ts';
import { commonBase } from './lost-answers.ts';
import { type Merged, mergeFlows, type Side } from './merge.ts';

/** What someone typed into a setting, kept letter for letter even while it does not parse. */
export interface TypedText {
  node: string;
  path: Path;
  text: string;
  /** The setting's JSON when this was typed. Once that changes, as by undo, the text is out of date. */
  standsFor: string | undefined;
  fault?: string;
}

export interface DraftState {
  flow: FlowFile;
  save: SaveState;
  /** Node ids and edge keys. */
  selection: ReadonlySet<string>;
  typed: Record<string, TypedText>;
  /** The tab of the selected node's panel. */
  tab: 'settings' | 'last' | 'told';
  /** The test run on show. */
  runId?: string;
  /** The chat with the draft, from its first message on. A turn's id is its run's. */
  chat?: { conversation: string; customer: string; turns: { id: string; message: string }[] };
  isChatOpen?: boolean;
  /** What the scan last found, the worst first. */
  findings?: JudgedFinding[];
  /** The fingerprint of the finding on show, and the node ids and edge keys along its path. */
  shownFinding?: string;
  findingPath?: ReadonlySet<string>;
}

const ONE_STEP_MILLISECONDS = 1000;
const CHANGED_ELSEWHERE =
  'The draft was changed elsewhere, so nothing was done. This window shows those changes: check them, and try again.';

/** One flow while it is open: its file, history, selection and saving. */
export class Draft {
  readonly flowId: string;
  readonly slug: string;
  readonly store: StoreApi<DraftState>;
  readonly history = createStore<History>(() => emptyHistory);
  readonly autosave: Autosave;
  /** The tools that its nodes may call, as far as they have loaded. */
  tools: ToolCatalog = builtInCatalog;
  #lastEdit: { subject: string | undefined; at: number } | undefined;
  /** How often changes from elsewhere have come into view. */
  #received = 0;

  constructor({ id, slug, revision, flow: stored }: FlowDetail) {
    const flow = withPositions(stored);
    this.flowId = id;
    this.slug = slug;
    this.store = createStore<DraftState>(() => ({
      flow,
      save: { status: 'saved' },
      selection: new Set(),
      tab: 'settings',
      typed: {},
    }));
    this.autosave = new Autosave(
      { flow, revision },
      {
        save: (body) => this.#save(body),
        load: () => this.#load(),
        merge: (theirs) => this.receive(theirs),
        onState: (save) => this.store.setState({ save }),
      },
    );
    this.store.subscribe((state, before) => state.flow !== before.flow && this.autosave.change(state.flow));
  }

  get flow(): FlowFile {
    return this.store.getState().flow;
  }

  /** Changes the flow. Quick edits of the same subject, such as typing in one field, are one step to undo. */
  edit(change: (flow: FlowFile) => FlowFile, subject?: string): void {
    const step = { from: change(this.flow), to: this.flow };
    if (step.from === step.to) return;
    const last = this.#lastEdit;
    const goesOn = subject !== undefined && last?.subject === subject && Date.now() - last.at < ONE_STEP_MILLISECONDS;
    this.#lastEdit = { subject, at: Date.now() };
    this.history.setState((history) => withStep(history, step, goesOn));
    this.store.setState({ flow: step.from });
  }

  /** Takes back one of this window's edits, or makes it again. What others saved stays. */
  travel(direction: 'undo' | 'redo'): void {
    const { history, merged } = travelled(this.history.getState(), direction, this.flow);
    this.history.setState(history);
    if (!merged) return;
    if (merged.clashes.length === 0) this.#show(merged.flow);
    else
      toast(`That step was skipped, to keep what was changed elsewhere: ${merged.clashes.join(', ')}.`, {
        tone: 'failed',
      });
  }

  select(...ids: string[]): void {
    this.store.setState({ selection: new Set(ids) });
  }

  /** Selects a node, and turns its panel to a tab. */
  show(node: string, tab: DraftState['tab']): void {
    this.store.setState({ selection: new Set([node]), tab });
  }

  /** Resolves once the server has every edit, and throws if it cannot have them now. */
  async saveNow(): Promise<void> {
    if (!(await this.autosave.flush())) throw new Error('The latest changes could not be saved, so nothing was done.');
  }

  /** Saves, and has the server act on the very draft that this window shows. If it holds another, that is shown instead. */
  async act<Result>(action: (seen: SeenDraft) => Promise<Result>): Promise<Result> {
    const received = this.#received;
    await this.saveNow();
    if (this.#received !== received) throw new Error(CHANGED_ELSEWHERE);
    try {
      return await action({ flowId: this.flowId, revision: this.autosave.base.revision });
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'draft_changed')) throw error;
      await this.#load();
      throw new Error(CHANGED_ELSEWHERE);
    }
  }

  /** What comes of this window's unsaved edits and a draft that was saved elsewhere. */
  mergedWith(theirs: Stored, winner: Side): Merged {
    const { base, unanswered } = this.autosave;
    const stored = withPositions(theirs.flow);
    return mergeFlows(commonBase(base.flow, unanswered, stored), this.flow, stored, winner);
  }

  /** Takes in a draft that was saved elsewhere, unless it clashes with unsaved edits. It is no step to undo. */
  receive(theirs: Stored): boolean {
    const merged = this.mergedWith(theirs, 'mine');
    if (merged.clashes.length > 0) return false;
    if (!isSameJson(merged.flow, this.flow)) {
      this.#received++;
      toast('Changes that were saved elsewhere have been added.');
    }
    this.#rebase(theirs, merged);
    return true;
  }

  /** Settles a clash for one side. Undo turns it to the other. */
  settle(theirs: Stored, winner: Side): void {
    const chosen = this.mergedWith(theirs, winner);
    this.#rebase(theirs, this.mergedWith(theirs, winner === 'mine' ? 'theirs' : 'mine'));
    this.edit(() => chosen.flow);
    this.#show(chosen.flow);
  }

  #rebase(theirs: Stored, { flow, renamed }: Merged): void {
    const stored = withPositions(theirs.flow);
    this.autosave.rebase({ flow: isSameJson(flow, stored) ? flow : stored, revision: theirs.revision }, flow);
    this.history.setState((history) => withRenames(history, renamed));
    this.#show(flow, renamed);
  }

  /** The canvas cannot deselect what it no longer draws, which would then be part of every later selection. */
  #show(flow: FlowFile, renamed?: Merged['renamed']): void {
    const drawn = new Set([...flow.nodes.map(({ id }) => id), ...flow.edges.map(edgeKey)]);
    const selected = [...this.store.getState().selection].map((id) => renamed?.get(id) ?? id);
    this.#lastEdit = undefined;
    this.store.setState({ flow, selection: new Set(selected.filter((id) => drawn.has(id))) });
  }

  async #load(): Promise<FlowDetail> {
    const query = { flowId: this.flowId };
    return this.#cache(await api.call('GET /api/flows/:slug', { slug: this.slug, query }));
  }

  async #save(draft: Stored): Promise<FlowDetail> {
    const body = { ...draft, flowId: this.flowId };
    const signal = AbortSignal.timeout(30_000);
    const detail = await api.call('PUT /api/flows/:slug/draft', { slug: this.slug, body, signal });
    // They follow what the save has renamed.
    void refresh('GET /api/flows/:slug/tests');
    return this.#cache(detail);
  }

  async #cache(detail: FlowDetail): Promise<FlowDetail> {
    // A read that began earlier would bring an older draft back.
    await queryClient.cancelQueries({ queryKey: flowKey(this.slug) });
    queryClient.setQueryData(flowKey(this.slug), detail);
    return detail;
  }
}
