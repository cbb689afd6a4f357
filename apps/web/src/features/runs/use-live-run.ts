import type { RunState } from '@bridle/flow';
import { useEffect, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { RunReader } from './run-reader.ts';

interface LiveRun {
  run?: RunState;
  error?: Error;
}

function follow(runId: string, show: (live: LiveRun) => void): () => void {
  const controller = new AbortController();
  const reader = new RunReader();
  let live: LiveRun = {};
  let isPaintDue = false;

  function update(change: Partial<LiveRun>): void {
    if (controller.signal.aborted) return;
    live = { ...live, ...change };
    show(live);
  }

  function paint(): void {
    isPaintDue = false;
    const before = live.run?.status;
    update({ run: reader.snapshot() });
    if (before !== undefined && before !== live.run?.status)
      void refresh('GET /api/runs', 'GET /api/run-counts', 'GET /api/approvals');
  }

  async function read(): Promise<void> {
    for await (const event of api.events(runId, controller.signal)) {
      reader.read(event);
      if (!isPaintDue) requestAnimationFrame(paint);
      isPaintDue = true;
    }
  }

  read().catch((error: Error) => update({ error }));
  return () => controller.abort();
}

/** A run as its events arrive, at most once a frame. */
export function useLiveRun(runId: string | undefined): LiveRun {
  const [shown, setShown] = useState<{ runId: string; live: LiveRun }>();
  useEffect(() => (runId === undefined ? undefined : follow(runId, (live) => setShown({ runId, live }))), [runId]);
  return shown && shown.runId === runId ? shown.live : {};
}
