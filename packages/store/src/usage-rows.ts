import type { JournalEntry, RunHeader } from '@bridle/engine';
import { runTraits } from '@bridle/flow';
import type { Tables } from './tables.ts';

export const HOUR = 3600_000;

export type UsageEntry = Pick<
  JournalEntry,
  'charges' | 'modelSteps' | 'status' | 'start' | 'end' | 'waited' | 'hasJustEnded'
> & {
  header: Pick<RunHeader, 'owner' | 'flowId' | 'keyId' | 'customer'> & Partial<Pick<RunHeader, 'trigger'>>;
};

/** Processes that write the same rows must lock them in the same order. */
export function inLockOrder<Row>(rows: Map<string, Row>): [string, Row][] {
  return [...rows].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** What a commit adds to the hourly totals. Runs that share a commit mostly share their rows. */
export function usageRows(entries: readonly UsageEntry[]): Tables['usage'][] {
  const rows = new Map<string, Tables['usage']>();
  for (const { header, charges, modelSteps, status, start, end, waited, hasJustEnded } of entries) {
    const { owner, flowId: flow_id = '', keyId: key_id = '', customer = '' } = header;
    const rowFor = (at: number, node: string, tool: string): Tables['usage'] => {
      const hour = at - (at % HOUR);
      return rows.getOrInsertComputed(`${hour}\n${owner}\n${flow_id}\n${key_id}\n${node}\n${tool}\n${customer}`, () => {
        const nothing = { credits: 0, tokens: 0, runs: 0, failures: 0, milliseconds: 0 };
        return { owner, hour, flow_id, key_id, customer, node, tool, ...nothing };
      });
    };
    for (const { at, node, tool, credits } of charges) rowFor(at, node, tool).credits += credits;
    for (const { at, node, tokens } of modelSteps) rowFor(at, node, '').tokens += tokens;
    // A replay that parts from its recording is no failure of the flow.
    if (!hasJustEnded || end === undefined || (header.trigger && runTraits[header.trigger].isReplay)) continue;
    const row = rowFor(end, '', '');
    row.runs++;
    row.failures += Number(status === 'failed');
    row.milliseconds += end - start - waited;
  }
  return inLockOrder(rows).map(([, row]) => row);
}
