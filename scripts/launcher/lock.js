import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { say } from './messages.js';

const heartbeatMs = 2_000;
const abandonedAfterMs = 60_000;

/**
 * Does the work while no other process holds the same lock. Each contender leaves a claim and goes ahead only if it
 * then sees no other live one, so a dead holder's lock never has to be taken over, which would be a race.
 * @template Result
 * @param {string} folder
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function withLock(folder, work) {
  mkdirSync(folder, { recursive: true });
  const name = `${process.pid}-${randomUUID()}`;
  const claim = join(folder, name);
  for (let attempt = 0; ; attempt++) {
    writeFileSync(claim, '');
    if (readdirSync(folder).every((other) => other === name || isAbandoned(folder, other))) break;
    rmSync(claim);
    if (attempt === 3) say('Waiting for another set-up to finish.');
    await sleep(50 + Math.random() * 200);
  }
  const heartbeat = setInterval(() => writeFileSync(claim, String(Date.now())), heartbeatMs);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(claim, { force: true });
  }
}

/**
 * @param {string} folder
 * @param {string} name
 * @returns {boolean}
 */
function isAbandoned(folder, name) {
  const claim = statSync(join(folder, name), { throwIfNoEntry: false });
  // Age counts too, since a dead process's id may have gone to another.
  if (!claim || Date.now() - claim.mtimeMs > abandonedAfterMs) return true;
  try {
    process.kill(Number.parseInt(name, 10), 0);
    return false;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code !== 'EPERM';
  }
}
