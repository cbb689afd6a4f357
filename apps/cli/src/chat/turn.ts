import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded } from '@bridle/flow';
import { ApiError, type Bridle, type RunStream } from '@bridle/sdk';
import type { Input } from './input.ts';
import { askAbout } from './questions.ts';
import type { Screen } from './screen.ts';
import { TurnView } from './turn-view.ts';

const STOP_MILLISECONDS = 5000;
const IDLE_MILLISECONDS = 500;

export interface Terminal {
  bridle: Bridle;
  screen: Screen;
  input: Input;
}

async function decideAll({ bridle, screen, input }: Terminal, run: string, signal: AbortSignal): Promise<void> {
  const approvals = await bridle.approvals.list({ run });
  if (approvals.length === 0) await sleep(IDLE_MILLISECONDS, undefined, { signal });
  for (const approval of approvals) {
    signal.throwIfAborted();
    const { decision, reason } = await askAbout(approval, screen, input, signal);
    await bridle.approvals.decide(approval.id, decision, reason).catch((error) => {
      // It expired, or was answered in the app. Either way the turn can go on.
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      screen.error(error.message);
    });
  }
}

/** Cancels a turn, so that nothing of it runs or waits. */
async function cancel({ bridle, screen }: Terminal, opening: Promise<RunStream>, signal: AbortSignal): Promise<void> {
  const run = (await opening.catch(() => undefined))?.run;
  if (!run) return;
  try {
    const { steps } = await bridle.cancel(run, { signal });
    if (steps.some(({ status }) => status === 'unknown'))
      screen.error('A request was sent, and may have taken effect.');
  } catch (error) {
    if (error instanceof ApiError && error.code === 'run_ended') return;
    screen.error(`The server did not confirm that run ${run} has stopped.`);
  }
}

/** One message and all that follows from it. `stop` ends it at any point. Gives why it failed, if it did. */
export async function takeTurn(
  terminal: Terminal,
  id: string,
  text: string,
  stop: AbortSignal,
): Promise<string | undefined> {
  const { bridle, screen } = terminal;
  const view = new TurnView(screen);
  // The connection outlasts `stop`: the run's id is needed to cancel a turn that has begun to wait.
  const connection = new AbortController();
  const { signal } = connection;
  const opening = bridle.client.stream('POST /api/conversations/:id/messages', { id, body: { text }, signal });

  async function converse(): Promise<string | undefined> {
    for (let stream = await opening; ; ) {
      const isWhole = await view.follow(stream.events, stop).then(
        () => true,
        () => false,
      );
      if (view.state.status === 'cancelled') return 'The turn was cancelled.';
      if (hasEnded(view.state.status)) return view.state.error?.detail;
      if (!isWhole || view.state.status === 'running') return `The connection to Bridle at ${bridle.url} was lost.`;
      await decideAll(terminal, stream.run, stop);
      stop.throwIfAborted();
      stream = await bridle.client.stream('POST /api/conversations/:id/resume', { id, signal });
    }
  }

  try {
    return await Promise.race([converse(), once(stop, 'abort').then(() => undefined)]);
  } catch (error) {
    if (stop.aborted) return undefined;
    throw error;
  } finally {
    const patience = setTimeout(() => connection.abort(), STOP_MILLISECONDS);
    if (!hasEnded(view.state.status)) await cancel(terminal, opening, signal);
    clearTimeout(patience);
    connection.abort();
    screen.endLine();
  }
}
