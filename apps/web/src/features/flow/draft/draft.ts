import type { FlowFile, Path } from '@bridle/flow';
import type { FlowDetail } from '@bridle/flow/api';
import { type TemporalState, temporal } from 'zundo';
import { createStore, type StoreApi } from 'zustand';
import { api } from '../../../api.ts';
import { queryClient } from '../../../query-client.ts';
import { withPositions } from '../../canvas/layout.ts';
import { edgeKey } from '../../canvas/wires.ts';
import type { JudgedFinding } from '../../scan/use-scan.ts';
import { flowKey } from '../use-flow.ts';
import { Autosave, type SaveState, type Stored } from './autosave.ts';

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

const MERGE_MILLISECONDS = 1000;

/** One flow while it is open: its file, history, selection and saving. */
export class Draft {
  readonly slug: string;
  readonly store: StoreApi<DraftState>;
  readonly history: StoreApi<TemporalState<Pick<DraftState, 'flow'>>>;
  readonly autosave: Autosave;
  #lastEdit: { subject: string | undefined; at: number } | undefined;

  constructor({ slug, revision, flow: stored }: FlowDetail) {
    const flow = withPositions(stored);
    const store = createStore<DraftState>()(
      temporal(
        (): DraftState => ({ flow, save: { status: 'saved' }, selection: new Set(), tab: 'settings', typed: {} }),
        {
          partialize: (state) => ({ flow: state.flow }),
          equality: (before, after) => before.flow === after.flow,
          limit: 200,
        },
      ),
    );
    this.slug = slug;
    this.store = store;
    this.history = store.temporal;
    this.autosave = new Autosave(
      { flow, revision },
      { save: (body) => this.#save(body), load: () => this.#load(), onState: (save) => store.setState({ save }) },
    );
    store.subscribe((state, before) => state.flow !== before.flow && this.autosave.change(state.flow));
  }

  get flow(): FlowFile {
    return this.store.getState().flow;
  }

  /** Changes the flow. Quick edits of the same subject, such as typing in one field, are one step to undo. */
  edit(change: (flow: FlowFile) => FlowFile, subject?: string): void {
    const last = this.#lastEdit;
    const { pause, resume } = this.history.getState();
    if (subject !== undefined && last?.subject === subject && Date.now() - last.at < MERGE_MILLISECONDS) pause();
    this.store.setState({ flow: change(this.flow) });
    resume();
    this.#lastEdit = { subject, at: Date.now() };
  }

  travel(direction: 'undo' | 'redo'): void {
    this.#lastEdit = undefined;
    this.history.getState()[direction]();
    this.#deselectWhatIsGone();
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

  /** Shows a draft that was saved elsewhere. Undo brings back what was here. */
  adopt(stored: Stored): void {
    const flow = withPositions(stored.flow);
    this.autosave.reset({ flow, revision: stored.revision });
    this.edit(() => flow);
    this.#deselectWhatIsGone();
  }

  async reload(): Promise<void> {
    const detail = await this.#load();
    this.adopt(detail);
    queryClient.setQueryData(flowKey(this.slug), detail);
  }

  /** The canvas cannot deselect what it no longer draws, which would then be part of every later selection. */
  #deselectWhatIsGone(): void {
    const { flow, selection } = this.store.getState();
    this.select(...[...flow.nodes.map(({ id }) => id), ...flow.edges.map(edgeKey)].filter((id) => selection.has(id)));
  }

  #load(): Promise<FlowDetail> {
    return api.call('GET /api/flows/:slug', { slug: this.slug });
  }

  async #save(body: Stored): Promise<FlowDetail> {
    const detail = await api.call('PUT /api/flows/:slug/draft', {
      slug: this.slug,
      body,
      signal: AbortSignal.timeout(30_000),
    });
    // A read that began before this save would bring the older draft back.
    await queryClient.cancelQueries({ queryKey: flowKey(this.slug) });
    queryClient.setQueryData(flowKey(this.slug), detail);
    return detail;
  }
}
