import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from './fingerprint.js';
import { withLock } from './lock.js';

/**
 * A part of the set-up. Its paths are relative to the checkout.
 * @typedef {object} Step
 * @property {string[]} inputs The files and folders whose change makes it run again.
 * @property {string} stamp The file, among its results, that records the inputs of its last complete run.
 * @property {() => boolean} [isDamaged] Whether its results are unusable, whatever the stamp says.
 * @property {() => Promise<void>} run
 */

/**
 * Runs, in order, the steps whose inputs have changed since they last finished.
 * @param {string} checkout
 * @param {Step[]} steps
 * @returns {Promise<void>}
 */
export async function runChangedSteps(checkout, steps) {
  /** @type {(step: Step) => string} */
  const wanted = (step) => `${process.platform}-${process.arch} ${fingerprint(checkout, step.inputs)}`;
  /** @type {(step: Step) => boolean} */
  const isCurrent = (step) => {
    const stamp = join(checkout, step.stamp);
    return existsSync(stamp) && !step.isDamaged?.() && readFileSync(stamp, 'utf8') === wanted(step);
  };
  if (steps.every(isCurrent)) return;
  await withLock(join(checkout, '.cache', 'set-up.lock'), async () => {
    for (const step of steps) {
      if (isCurrent(step)) continue;
      // Read first, so that an edit made while the step runs is picked up next time.
      const inputs = wanted(step);
      rmSync(join(checkout, step.stamp), { force: true });
      await step.run();
      writeFileSync(join(checkout, step.stamp), inputs);
    }
  });
}
