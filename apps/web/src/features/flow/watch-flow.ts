import type { FlowDetail, Parsed, PresentPerson } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { api } from '../../api.ts';
import { queryClient } from '../../query-client.ts';
import { refresh } from '../../shell/refresh.ts';
import { inWorkspace } from '../../workspace-address.ts';
import { flowKey } from './use-flow.ts';

type Answer = Parsed<'POST /api/flows/:slug/presence', 'response'>;

// A stream would hold one of the browser's six connections to the server for each tab, so a tab asks instead.
const PAUSE_MILLISECONDS = { withOthers: 1000, alone: 2000, hidden: 30_000 };
const TIMEOUT_MILLISECONDS = 10_000;
/** After so many in a row, the page says that it is out of date, or asks to sign in. */
const FAILURES_TO_TELL = 5;

const newTabId = (): string => Math.random().toString(36).slice(2);

/** Has the flow read anew, which is what brings its edits in. A read that is under way is left to finish. */
function reload(slug: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: flowKey(slug) }, { cancelRefetch: false });
}

function catchUp(slug: string, { id, revision, liveVersion, latestVersion }: Answer): void {
  const known = queryClient.getQueryData<FlowDetail>(flowKey(slug));
  if (!known) return;
  const isPublished = liveVersion !== known.liveVersion || latestVersion !== known.latestVersion;
  if (!isPublished && id === known.id && revision <= known.revision) return;
  void reload(slug);
  void refresh('GET /api/flows/:slug/tests');
  if (isPublished) void refresh('GET /api/flows/:slug/versions', 'GET /api/flows/:slug/acceptances');
}

/** Tells the server that this tab has a flow open, and keeps the cached flow fresh. Returns the way to stop. */
export function watchFlow(slug: string, onOthers: (others: PresentPerson[]) => void): () => void {
  const watching = new AbortController();
  let tab = newTabId();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isAsking = false;
  let failures = 0;

  /** Gives who else is there, or nothing once the flow or the right to read it has gone. */
  async function report(): Promise<PresentPerson[] | undefined> {
    try {
      const body = { tab, state: document.hidden ? 'away' : 'here' } as const;
      const signal = AbortSignal.any([watching.signal, AbortSignal.timeout(TIMEOUT_MILLISECONDS)]);
      const answer = await api.call('POST /api/flows/:slug/presence', { slug, body, signal });
      failures = 0;
      catchUp(slug, answer);
      return answer.others;
    } catch (error) {
      if (error instanceof ApiError && [403, 404].includes(error.status)) {
        // Someone who was removed is told that, and not that the flow was deleted.
        await refresh('GET /api/workspaces');
        await reload(slug);
        return undefined;
      }
      if (++failures === FAILURES_TO_TELL) void Promise.all([reload(slug), refresh('GET /api/session')]);
      return [];
    }
  }

  async function ask(): Promise<void> {
    if (isAsking) return;
    clearTimeout(timer);
    isAsking = true;
    const wasHidden = document.hidden;
    const others = await report();
    isAsking = false;
    if (watching.signal.aborted) return;
    onOthers(others ?? []);
    if (!others) return;
    const pace = wasHidden && document.hidden ? 'hidden' : others.length > 0 ? 'withOthers' : 'alone';
    timer = setTimeout(ask, PAUSE_MILLISECONDS[pace]);
  }

  function leave(): void {
    const body = new Blob([JSON.stringify({ tab, state: 'gone' })], { type: 'application/json' });
    navigator.sendBeacon(inWorkspace(`/api/flows/${encodeURIComponent(slug)}/presence`), body);
    // The Back button may bring this page back to life.
    tab = newTabId();
  }

  const { signal } = watching;
  // A tab that closes is hidden first, and has then said its last.
  document.addEventListener('visibilitychange', () => document.hidden || ask(), { signal });
  addEventListener('online', ask, { signal });
  addEventListener('pagehide', leave, { signal });
  void ask();
  return () => {
    watching.abort();
    clearTimeout(timer);
    leave();
  };
}
