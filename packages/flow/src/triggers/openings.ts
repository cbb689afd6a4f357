import type { FlowFile } from '../flow-file.ts';
import { type Trigger, triggerSpecOf } from './registry.ts';
import { lastingId, runningTriggers } from './triggers.ts';

const nameOf = ({ kind, id }: Trigger): string => (id === kind ? `the ${kind}` : `the ${kind} ${id}`);

function counterpartOf(trigger: Trigger, others: Trigger[]): Trigger | undefined {
  return others.find((other) => other.kind === trigger.kind && lastingId(other) === lastingId(trigger));
}

function widenings(was: Trigger, now: Trigger): (string | false)[] {
  const name = nameOf(now);
  const faster = 'rate' in was && 'rate' in now && now.rate > was.rate && `raises the rate of ${name} to ${now.rate}`;
  return [faster, ...(triggerSpecOf(now.kind).widenings?.({ was, now, name }) ?? [])];
}

/** What making a file live lets in that the live one does not. Each goes on from "This version". */
export function openings(live: FlowFile | undefined, next: FlowFile): string[] {
  const running = runningTriggers(live);
  return runningTriggers(next).flatMap((now) => {
    const was = counterpartOf(now, running);
    return was ? widenings(was, now).filter((text) => text !== false) : `switches on ${nameOf(now)}`;
  });
}

function narrowings(was: Trigger, now: Trigger): (string | false)[] {
  const name = nameOf(now);
  const slower = 'rate' in was && 'rate' in now && now.rate < was.rate && `lowers the rate of ${name} to ${now.rate}`;
  return [slower, ...(triggerSpecOf(now.kind).narrowings?.({ was, now, name }) ?? [])];
}

/** The live triggers that a file has switched off or removed. */
export function stoppedTriggers(live: FlowFile | undefined, next: FlowFile): Trigger[] {
  const coming = runningTriggers(next);
  return runningTriggers(live).filter((was) => !counterpartOf(was, coming));
}

/** What making a file live shuts out that the live one lets in. Each goes on from "This version". */
export function closings(live: FlowFile | undefined, next: FlowFile): string[] {
  const coming = runningTriggers(next);
  return runningTriggers(live).flatMap((was) => {
    const now = counterpartOf(was, coming);
    if (now) return narrowings(was, now).filter((text) => text !== false);
    return [`switches off ${nameOf(was)}`, triggerSpecOf(was.kind).whenOff].filter(Boolean).join(', ');
  });
}
