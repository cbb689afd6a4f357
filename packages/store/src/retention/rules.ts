import { limits, runIdAt } from '@bridle/flow';
import { keptFileBytes } from '../files/kept-bytes.ts';
import { type OldRun, oldRuns, startOfNewest } from './old-runs.ts';
import { BATCH_BYTES, type Pass, type PassReport, takeBatch } from './pass.ts';
import { removeRuns } from './remove-runs.ts';
import { DAY, isMisdated } from './slow-spells.ts';

/** Shares of the size limit: what a pass aims for, how far below it may land, and what the newest runs may always take. */
const AIM = 0.95;
const SLACK = 0.01;
const NEWEST = 0.1;
/** The last time that a run's id can hold. */
const LAST_ID_TIME = 36 ** 9 - 1;

/** Removes the runs that ended more than some days ago. */
export async function removeByAge(pass: Pass, days: number, { removed }: PassReport): Promise<void> {
  const endedBefore = pass.trustedNow - days * DAY;
  for await (const found of oldRuns(pass, { endedBefore, keepsMemory: true })) {
    const runs = found.filter(({ endedAt }) => !isMisdated(pass.slowSpells, endedAt, days));
    for (; runs.length > 0; await pass.pause()) {
      const batch = takeBatch(runs);
      await removeRuns(pass, batch);
      removed.runsByAge += batch.length;
    }
  }
}

/** First come the runs that a wrong clock dated in the future, which would otherwise keep their room for good. */
async function* expendableRuns(pass: Pass, sparedFrom: string): AsyncGenerator<OldRun[]> {
  const after = runIdAt(pass.futureFrom);
  yield* oldRuns(pass, { endedBefore: LAST_ID_TIME, after, keepsMemory: false });
  yield* oldRuns(pass, { endedBefore: pass.now - limits.newRunSeconds * 1000, sparedFrom, keepsMemory: false });
}

/** Removes the oldest runs until the data fits in some bytes, or only the newest and the protected are left. */
export async function removeBySize(pass: Pass, limit: number, report: PassReport): Promise<void> {
  const { gauge, database } = pass;
  let total = 0;
  /** Measures, and says how much to remove before measuring again. */
  const nextShare = async (): Promise<number> => {
    report.dataBytes = await gauge.measure(pass.stopping);
    total = report.dataBytes + (await keptFileBytes(database));
    const excess = total - limit * AIM;
    return excess > 0 ? Math.min(excess + limit * SLACK, gauge.stride) : 0;
  };
  let share = (await gauge.glance()).files + (await keptFileBytes(database)) > limit * AIM ? await nextShare() : 0;
  if (share === 0) return;
  for await (const runs of expendableRuns(pass, await startOfNewest(pass, limit * NEWEST))) {
    for (; runs.length > 0; await pass.pause()) {
      const batch = takeBatch(runs, Math.min(share + (runs[0]?.bytes ?? 0), BATCH_BYTES));
      await removeRuns(pass, batch);
      report.removed.runsBySize += batch.length;
      for (const { bytes } of batch) share -= bytes;
      if (share <= 0) share = await nextShare();
      if (share === 0) return;
    }
  }
  if (report.removed.runsBySize > 0) await nextShare();
  report.cannotFit = total > limit;
}
