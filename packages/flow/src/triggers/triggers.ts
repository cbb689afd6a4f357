import { z } from 'zod';
import type { FlowFile } from '../flow-file.ts';
import { schedule } from './schedule.ts';
import { typedTriggers } from './switch-off.ts';
import { webhook } from './webhook.ts';
import { website } from './website.ts';

export const trigger = z.discriminatedUnion('kind', [schedule, webhook, website]);
export type Trigger = z.output<typeof trigger>;

/** What ties a trigger to all that is stored for it, from one version to the next. */
export function lastingId({ id, firstId }: { id: string; firstId?: string }): string {
  return firstId ?? id;
}

function hasOwnIds(all: Trigger[]): boolean {
  const ids = all.flatMap((each) => [...new Set([each.id, lastingId(each)])]);
  return new Set(ids).size === ids.length;
}

/** What starts a published flow, besides a call to its endpoint. */
export const triggers = z
  .array(trigger)
  .max(20)
  .refine(hasOwnIds, 'Each trigger needs an id of its own, which no other has or first had')
  .refine(
    (all) => all.filter(({ kind }) => kind === 'website').length <= 1,
    'A flow has one website trigger, which can list many origins',
  );

/** The valid ones that are switched on, among a start node's `triggers` as they are typed. */
export function switchedOn(typed: unknown): Trigger[] {
  const valid = Array.isArray(typed) ? typed.flatMap((each) => trigger.safeParse(each).data ?? []) : [];
  return valid.filter(({ enabled }) => enabled);
}

/** The triggers that start a flow while this file is its live version. */
export function runningTriggers(flow: FlowFile | undefined): Trigger[] {
  return switchedOn(flow && typedTriggers(flow));
}

export function kindsOf(all: readonly Trigger[]): Trigger['kind'][] {
  return [...new Set(all.map(({ kind }) => kind))];
}
