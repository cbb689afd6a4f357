import type { FlowFile } from '../flow-file.ts';
import { lastingId, runningTriggers, type Trigger } from './triggers.ts';

const nameOf = ({ kind, id }: Trigger): string => (id === kind ? `the ${kind}` : `the ${kind} ${id}`);

function counterpartOf(trigger: Trigger, others: Trigger[]): Trigger | undefined {
  return others.find((other) => other.kind === trigger.kind && lastingId(other) === lastingId(trigger));
}

function widenings(was: Trigger, now: Trigger): (string | false)[] {
  const name = nameOf(now);
  const faster = 'rate' in was && 'rate' in now && now.rate > was.rate && `raises the rate of ${name} to ${now.rate}`;
  if (was.kind === 'website' && now.kind === 'website') {
    const added = now.origins.filter((origin) => !was.origins.includes(origin));
    return [faster, added.length > 0 && `lets pages of ${added.join(', ')} use ${name}`];
  }
  if (was.kind !== 'webhook' || now.kind !== 'webhook') return [];
  return [
    faster,
    was.signature !== now.signature &&
      was.signature !== 'none' &&
      `changes the signature of ${name} from ${was.signature} to ${now.signature}`,
    !was.wait && now.wait && `has ${name} answer with the output`,
    was.onceForEachBody === true && !now.onceForEachBody && `lets ${name} run one body again`,
  ];
}

/** What making a file live lets in that the live one does not. Each goes on from "This version". */
export function openings(live: FlowFile | undefined, next: FlowFile): string[] {
  const running = runningTriggers(live);
  return runningTriggers(next).flatMap((now) => {
    const was = counterpartOf(now, running);
    return was ? widenings(was, now).filter((text) => text !== false) : `switches on ${nameOf(now)}`;
  });
}

const whenOff: Record<Trigger['kind'], string> = {
  webhook: ', whose URL will answer 404',
  website: ', whose chat will stop answering',
  schedule: '',
};

function narrowings(was: Trigger, now: Trigger): (string | false)[] {
  const name = nameOf(now);
  const slower = 'rate' in was && 'rate' in now && now.rate < was.rate && `lowers the rate of ${name} to ${now.rate}`;
  if (was.kind === 'website' && now.kind === 'website') {
    const removed = was.origins.filter((origin) => !now.origins.includes(origin));
    return [slower, removed.length > 0 && `stops pages of ${removed.join(', ')} from using ${name}`];
  }
  if (was.kind !== 'webhook' || now.kind !== 'webhook') return [];
  return [
    slower,
    was.signature === 'none' && now.signature !== 'none' && `has ${name} refuse unsigned posts`,
    was.wait && !now.wait && `has ${name} answer 202 instead of the output`,
    !was.onceForEachBody && now.onceForEachBody === true && `has ${name} run each body only once`,
  ];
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
    return now
      ? narrowings(was, now).filter((text) => text !== false)
      : `switches off ${nameOf(was)}${whenOff[was.kind]}`;
  });
}
