import type { RunStream } from '@bridle/sdk';
import { useEffect, useRef, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { followTurn } from './follow-turn.ts';
import { type Turn, turnOf } from './turn/turn.ts';
import type { Setup } from './use-setup.ts';
import { type Turns, useTurns } from './use-turns.ts';

export interface Chat extends Turns {
  isStreaming: boolean;
  /** Why the last thing that the person did had no effect. */
  error: Error | undefined;
  /** Resolves once the turn has begun, and with false if it has not. */
  send(text: string): Promise<boolean>;
  resume(): void;
  stop(): void;
}

/** Drives a conversation. A turn's connection is closed when the caller unmounts, which stops the turn. */
export function useChat(id: string | undefined, setup: Setup, onCreated: (id: string) => void): Chat {
  const [isStreaming, setStreaming] = useState(false);
  const [error, setError] = useState<Error>();
  const turns = useTurns(id, isStreaming);
  const connection = useRef<AbortController>(undefined);
  useEffect(() => {
    const hangUp = (): void => connection.current?.abort();
    addEventListener('pagehide', hangUp);
    return () => {
      removeEventListener('pagehide', hangUp);
      hangUp();
    };
  }, []);

  async function attend(open: (signal: AbortSignal) => Promise<RunStream>): Promise<boolean> {
    const controller = new AbortController();
    connection.current = controller;
    setError(undefined);
    setStreaming(true);
    const fail = (cause: Error): void => setError(controller.signal.aborted ? undefined : cause);
    function noteBreak(shown: Turn | undefined): void {
      if (controller.signal.aborted || (shown && shown.status !== 'running')) return;
      fail(new Error('The connection to the server broke, which stops the answer. Send a message to go on.'));
      if (shown) turns.keepText(shown);
      else void refresh('GET /api/conversations/:id/turns');
    }
    function finish(): void {
      setStreaming(false);
      void refresh('GET /api/approvals', 'GET /api/notes');
    }
    try {
      const stream = await open(controller.signal);
      void refresh('GET /api/conversations', 'GET /api/conversations/:id');
      followTurn(stream, turns.show).then(noteBreak).finally(finish);
      return true;
    } catch (cause) {
      fail(cause as Error);
      finish();
      // Another tab may have begun a turn, or this one may have begun unseen.
      void refresh('GET /api/conversations', 'GET /api/conversations/:id/turns');
      return false;
    }
  }

  async function stop(): Promise<void> {
    const { unfinished, show } = turns;
    try {
      if (unfinished) show(turnOf(unfinished.id, await api.call('POST /api/runs/:id/cancel', { id: unfinished.id })));
    } catch (cause) {
      if (!isStreaming) setError(cause as Error);
    }
    void refresh('GET /api/approvals');
  }

  return {
    ...turns,
    isStreaming,
    error,
    send: (text) =>
      attend(async (signal) => {
        const saved = await setup.save();
        signal.throwIfAborted();
        if (!id) onCreated(saved);
        return api.stream('POST /api/conversations/:id/messages', { id: saved, body: { text }, signal });
      }),
    resume: () => void attend((signal) => api.stream('POST /api/conversations/:id/resume', { id: id ?? '', signal })),
    stop() {
      const current = connection.current;
      void stop().then(() => current?.abort());
    },
  };
}
