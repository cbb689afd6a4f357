import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DataCapacity } from './data-capacity.ts';

const MEGA = 1_000_000;
/** Runs wait at half of these. */
const limits = { runData: 200 * MEGA, runDataPerAccount: 100 * MEGA };

const runOf = (owner, number) => ({ header: { owner, id: String(number).padStart(4, '0') }, characters: 0 });

/** Asks for capacity, and notes in `granted` when it has it. */
function ask(capacity, run, megabytes, granted = []) {
  const claim = { run, bytes: 0, wanted: megabytes * MEGA, onGranted: () => granted.push(claim) };
  if (capacity.request(claim) && !granted.includes(claim)) granted.push(claim);
  return claim;
}

test('whatever the order of events, every run gets to its end, and the data stays bounded', async () => {
  const lanes = fc.array(fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }), {
    minLength: 1,
    maxLength: 3,
  });
  const runs = fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c'), lanes), { minLength: 100, maxLength: 150 });
  const property = fc.property(runs, fc.array(fc.nat(), { minLength: 50 }), (plans, choices) => {
    const capacity = new DataCapacity(limits);
    const [granted, rest, lanesLeft] = [[], new Map(), new Map()];
    const next = (run, [size, ...later]) => rest.set(ask(capacity, run, size, granted), later);
    for (const [number, [owner, sizes]] of plans.entries()) {
      const run = runOf(owner, number);
      lanesLeft.set(run, sizes.length);
      for (const lane of sizes) next(run, lane);
    }
    let [recorded, most] = [0, 0];
    for (let round = 0; granted.length > 0; round++) {
      most = Math.max(most, recorded + granted.reduce((sum, { bytes }) => sum + bytes, 0));
      const [claim] = granted.splice(choices[round % choices.length] % granted.length, 1);
      const { run, bytes } = claim;
      run.characters += bytes;
      recorded += bytes;
      capacity.count(run);
      capacity.release(claim);
      if (rest.get(claim).length > 0) next(run, rest.get(claim));
      else if (lanesLeft.set(run, lanesLeft.get(run) - 1).get(run) === 0) {
        recorded -= run.characters;
        lanesLeft.delete(run);
        capacity.remove(run);
      }
    }
    expect([lanesLeft.size, most < limits.runData]).toEqual([0, true]);
  });
  await fc.assert(property, { seed: 14, numRuns: 60 });
});

test('a run that holds more than the bound by itself goes on, with only some of its replies at once', () => {
  const capacity = new DataCapacity(limits);
  const run = { ...runOf('a', 0), characters: 300 * MEGA };
  capacity.count(run);
  const granted = [];
  for (let lane = 0; lane < 20; lane++) ask(capacity, run, 5, granted);
  expect(granted).toHaveLength(3);
});

test('floods leave capacity for an account that holds little, and share what is given back', () => {
  const capacity = new DataCapacity(limits);
  const granted = [];
  for (const owner of ['a', 'b']) for (let n = 0; n < 40; n++) ask(capacity, runOf(owner, n), 5, granted);
  for (let n = 0; n < 40; n++) ask(capacity, runOf('c', n), 5, granted);
  const owners = () => granted.splice(0).map(({ run }) => run.header.owner);
  const held = [...granted];
  expect(owners().join('')).toBe(`${'a'.repeat(10)}${'b'.repeat(8)}c`);
  for (const claim of held.slice(0, 7)) capacity.release(claim);
  expect(owners().join('')).toBe('abcabc');
});

test('one account whose large runs all wait for a slow model holds up no other', () => {
  const capacity = new DataCapacity(limits);
  const granted = [];
  // Their inputs take all that the account may hold.
  for (let n = 0; n < 20; n++) {
    const run = { ...runOf('a', n), characters: 5 * MEGA };
    capacity.count(run);
    ask(capacity, run, 0, granted);
  }
  granted.length = 0;
  const other = { ...runOf('b', 0), characters: 5 * MEGA };
  capacity.count(other);
  ask(capacity, other, 5, granted);
  ask(capacity, runOf('c', 0), 0, granted);
  expect(granted.map(({ run }) => run.header.owner)).toEqual(['b', 'c']);
});
