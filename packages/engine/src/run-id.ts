import { randomBytes } from 'node:crypto';
import { runIdAt } from '@bridle/flow';

const RANDOM_DIGITS = 10;
const IDS_PER_DRAW = 256;

let lastTime = 0;
let prefix = '';
let sequence = 0;
let digits = '';
let used = 0;

export function newRunId(): string {
  const now = Date.now();
  sequence = now === lastTime ? sequence + 1 : 0;
  if (sequence === 0) prefix = runIdAt(now);
  lastTime = now;
  if (used === digits.length) [digits, used] = [randomBytes((IDS_PER_DRAW * RANDOM_DIGITS) / 2).toString('hex'), 0];
  used += RANDOM_DIGITS;
  return prefix + sequence.toString(36).padStart(2, '0') + digits.slice(used - RANDOM_DIGITS, used);
}
