import { setTimeout as sleep } from 'node:timers/promises';
import type { Contender } from './contenders/contender.ts';
import { applyLoad, type Load } from './load.ts';
import { residentMiB } from './process-use.ts';
import { median } from './statistics.ts';
import { input, type Workload } from './workloads/workload.ts';

/** How many connections the rates are taken at. */
export const busyConnections = 32;

/** How long to measure. */
export interface Plan {
  rounds: number;
  seconds: number;
}

/** One product's figures on one workload. The lists have an item for each round. */
export interface Figures {
  rates: number[];
  latenciesMs: number[];
  startMs: number;
  idleMiB: number;
  loadedMiB: number[];
  answers: number;
  bytesPerRun: number;
}

/** Warms the contenders up, loads them in turn for each round, and stops them. Gives their figures in order. */
export async function measure(contenders: Contender[], { answer }: Workload, plan: Plan): Promise<Figures[]> {
  await sleep(1000);
  const entries = contenders.map((contender) => {
    const { startMs, pid } = contender;
    const idleMiB = residentMiB(pid);
    const figures: Figures = {
      rates: [],
      latenciesMs: [],
      startMs,
      idleMiB,
      loadedMiB: [],
      answers: 0,
      bytesPerRun: 0,
    };
    const load = async (connections: number, seconds: number): Promise<Load> => {
      const result = await applyLoad({ ...contender, input, answer }, connections, seconds);
      figures.answers += result.answers;
      return result;
    };
    return { contender, figures, load };
  });

  for (const { load } of entries) await load(busyConnections, plan.seconds);
  for (let round = 0; round < plan.rounds; round++) {
    // Taking turns to go first cancels a drift in the machine's speed.
    const order = round % 2 === 0 ? entries : entries.toReversed();
    for (const { contender, figures, load } of order) {
      figures.rates.push((await load(busyConnections, plan.seconds)).perSecond);
      figures.loadedMiB.push(residentMiB(contender.pid));
    }
    for (const { figures, load } of order) {
      figures.latenciesMs.push(median((await load(1, plan.seconds / 4)).latenciesMs));
    }
  }
  for (const { contender, figures } of entries) Object.assign(figures, await contender.finish(figures.answers));
  return entries.map(({ figures }) => figures);
}
