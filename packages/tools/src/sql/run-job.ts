import { addAbortListener } from 'node:events';
import { BridleError, type Delivery, toBridleError } from '@bridle/flow';
import type { Link } from './link.ts';
import type { Pool } from './pool.ts';
import { RowCollector } from './row-collector.ts';
import type { Job, SqlResult } from './session.ts';

/** How long a server has to say what became of a statement that was stopped. */
const GRACE_MILLISECONDS = 3000;

function connectionLost(error: unknown): BridleError {
  const cause = toBridleError(error).message.replace(/\.$/, '');
  return new BridleError('connection_lost', `The connection to the database was lost: ${cause}.`);
}

/** One transaction. A write has failed only once the server has confirmed its rollback: else its outcome is unknown. */
async function transact(link: Link, job: Job, signal: AbortSignal): Promise<SqlResult> {
  const { session } = link;
  const own = new AbortController();
  const stopped = own.signal;
  const rows = new RowCollector((reason) => own.abort(reason));
  let stage: 'beginning' | 'running' | 'committing' = 'beginning';
  let grace: NodeJS.Timeout | undefined;
  using _outer = addAbortListener(signal, () => own.abort(signal.reason));
  using _inner = addAbortListener(stopped, () => {
    if (stage !== 'committing') void link.cancel();
    grace = setTimeout(() => link.destroy(), GRACE_MILLISECONDS);
  });

  link.beginCall();
  try {
    const execute = await session.begin(job);
    stopped.throwIfAborted();
    stage = 'running';
    const count = await execute(rows, stopped);
    stopped.throwIfAborted();
    stage = 'committing';
    if (job.effect === 'write') await session.commit();
    return { rows: rows.rows, count };
  } catch (error) {
    const isRefusal = error instanceof BridleError;
    const failure =
      link.failure ?? (stopped.aborted ? toBridleError(stopped.reason) : isRefusal ? error : connectionLost(error));
    if (link.failure) void link.cancel();
    let delivery: Delivery | undefined = failure.delivery;
    if (stage === 'beginning') delivery ??= 'unsent';
    else if (job.effect === 'write') {
      const isUndone = isRefusal || stopped.aborted ? await session.rollBack().catch(() => false) : false;
      delivery = isUndone && (isRefusal || stage === 'running') ? 'answered' : undefined;
    }
    if (failure.code === 'connection_lost') link.destroy();
    throw failure.with({ delivery });
  } finally {
    clearTimeout(grace);
  }
}

/** Runs a job on a session of the pool. */
export async function runJob(pool: Pool, job: Job, signal: AbortSignal): Promise<SqlResult> {
  for (;;) {
    const { link, isReused } = await pool.acquire(signal);
    try {
      return await transact(link, job, signal);
    } catch (error) {
      // The server may have closed a session while it was idle.
      const { code, delivery } = toBridleError(error);
      if (!isReused || code !== 'connection_lost' || delivery !== 'unsent') throw error;
    } finally {
      void pool.release(link);
    }
  }
}
