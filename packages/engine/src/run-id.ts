import { randomUUID } from 'node:crypto';
import { runIdAt } from '@bridle/flow';

let lastTime = 0;
let sequence = 0;

export function newRunId(): string {
  const now = Date.now();
  sequence = now === lastTime ? sequence + 1 : 0;
  lastTime = now;
  return `${runIdAt(now)}${sequence.toString(36).padStart(2, '0')}${randomUUID().slice(-10)}`;
}
