import type { ParameterEdit, ToolDraft } from '@bridle/api';
import { createContext, use } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { api } from '../../../api.ts';
import { toastFailure } from '../../../ui/toast.tsx';
import { type Change, DraftQueue } from './draft-queue.ts';

const RETRY_MILLISECONDS = 2000;

/** A browser lets a request outlive its page only if it is under 64 kB. */
const fitsKeepalive = (body: object): boolean => JSON.stringify(body).length < 20_000;

interface Selection {
  selected: ReadonlySet<string>;
  /** A new object each time that the selected rows should be brought into view. */
  sought?: object;
}

/** What the parts of the studio share. */
export interface Studio {
  name: string;
  queue: DraftQueue;
  selection: StoreApi<Selection>;
  /** Saves an edit, and says so if it is refused. */
  edit(change: Change): void;
  editParameter(edit: ParameterEdit): void;
  /** Selects these parameters' rows, and brings them into view. */
  find(ids: readonly string[]): void;
}

export const StudioContext = createContext<Studio | undefined>(undefined);

/** The studio's state for one draft. */
export function createStudio(draft: ToolDraft): Studio {
  const { name } = draft;
  const queue = new DraftQueue(draft, {
    read: () => api.call('GET /api/tools/:name/draft', { name }),
    patch: (body) => api.call('PATCH /api/tools/:name', { name, body, keepalive: fitsKeepalive(body) }),
    pause: () => new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS)),
  });
  const selection = createStore<Selection>(() => ({ selected: new Set() }));
  const edit = (change: Change): void => void queue.edit(change).catch(toastFailure);
  return {
    name,
    queue,
    selection,
    edit,
    editParameter: (parameter) => edit({ parameters: [parameter] }),
    find: (ids) => selection.setState({ selected: new Set(ids), sought: {} }),
  };
}

/** The studio around a component. */
export function useStudio(): Studio {
  return use(StudioContext) as Studio;
}

/** The draft as it is shown. */
export function useToolDraft(): ToolDraft {
  return useStore(useStudio().queue.store, ({ draft }) => draft);
}
