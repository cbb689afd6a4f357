import type { FlowFile } from '../flow-file.ts';
import { runningTriggers, type Trigger } from './triggers.ts';

const nameOf = ({ kind, id }: Trigger): string => (id === kind ? `the ${kind}` : `the ${kind} ${id}`);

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
    const was = running.find(({ kind, id }) => kind === now.kind && id === now.id);
    return was ? widenings(was, now).filter((text) => text !== false) : `switches on ${nameOf(now)}`;
  });
}
