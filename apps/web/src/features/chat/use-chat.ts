import { ApiError, type RunStream } from '@bridle/sdk';
import { useEffect, useRef, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { followTurn } from './follow-turn.ts';
import { type Message, type Turn, turnOf } from './turn/turn.ts';
import type { Setup } from './use-setup.ts';
import { type Turns, useTurns } from './use-turns.ts';

/** A replacement that waits for the person's word, since what it replaces has written. */
interface WriteWarning {
  detail: string;
  answer(goesAhead: boolean): void;
}

export interface Chat extends Turns {
  isStreaming: boolean;
  /** Why the last thing that the person did had no effect. */
  error: Error | undefined;
  warning: WriteWarning | undefined;
  /** Resolves once the turn has begun, and with false if it has not. It replaces the turn `from`, and all after it. */
  send(message: Message, from?: string): Promise<boolean>;
  resume(): void;
  stop(): void;
}

/** Drives a conversation. A turn's connection is closed when the caller unmounts, which stops the turn. */
export function useChat(id: string | undefined, setup: Setup, onCreated: (id: string) => void): Chat {
  const [isStreaming, setStreaming] = useState(false);
  const [error, setError] = useState<Error>();
  const [warning, setWarning] = useState<WriteWarning>();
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
      fail(new Error('The connection to the server broke, which stops the answer.'));
      if (shown) turns.keepText(shown);
      else void refresh('GET /api/conversations/:id/turns');
    }
    function finish(): void {
      setStreaming(false);
      void refresh('GET /api/approvals', 'GET /api/notes', 'GET /api/conversations');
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
      turns.reload();
      return false;
    }
  }

  async function stop(): Promise<void> {
    const { unfinished, show } = turns;
    try {
      if (!id || !unfinished) return;
      await api.call('POST /api/conversations/:id/stop', { id });
      show(turnOf(unfinished.id, await api.call('GET /api/runs/:id', { id: unfinished.id })));
    } catch (cause) {
      if (!isStreaming) setError(cause as Error);
    }
    void refresh('GET /api/approvals', 'GET /api/conversations');
  }

  async function post(message: Message, from: string | undefined, signal: AbortSignal): Promise<RunStream> {
    const saved = await setup.save();
    signal.throwIfAborted();
    if (!id) onCreated(saved);
    const to = turns.turns.at(-1)?.id;
    function open(despiteWrites: boolean): Promise<RunStream> {
      const replaces = from && to ? { from, to, despiteWrites } : undefined;
      return api.stream('POST /api/conversations/:id/messages', { id: saved, body: { ...message, replaces }, signal });
    }
    const stream = await open(false).catch(async (cause) => {
      if (!(cause instanceof ApiError && cause.code === 'turn_wrote')) throw cause;
      const goesAhead = await new Promise<boolean>((answer) => setWarning({ detail: cause.message, answer }));
      setWarning(undefined);
      if (!goesAhead) connection.current?.abort();
      signal.throwIfAborted();
      return open(true);
    });
    if (from) turns.dropFrom(from);
    return stream;
  }

  return {
    ...turns,
    isStreaming,
    error,
    warning,
    send: (message, from) => attend((signal) => post(message, from, signal)),
    resume: () => void attend((signal) => api.stream('POST /api/conversations/:id/resume', { id: id ?? '', signal })),
    stop() {
      const current = connection.current;
      void stop().then(() => current?.abort());
    },
  };
}
