import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { addUser, createFullKey } from '../../commands/admin.ts';
import { SERVE, variablesFor, WORKER } from '../bridle-process.ts';
import { createFleet } from './fleet.ts';
import { checkHits, checkInvariants } from './invariants.ts';
import { clientOf, insist, keepAnswering, keepCalling } from './people.ts';
import { soakFlows } from './soak-flows.ts';
import { startWorld } from './world.ts';

const CALLERS = 10;
/** For work that should come at once, on a busy machine. */
const PATIENCE_MILLISECONDS = 90_000;

function seeded(seed) {
  let count = 0;
  return () => hash('sha256', `${seed}/${count++}`, 'buffer').readUInt32BE() / 2 ** 32;
}

async function openAccount(soak, place, email, credits) {
  const { id } = await addUser(place, { email, password: 'a long password', admin: true, credits });
  const request = clientOf(soak, await createFullKey(place, email));
  const ok = async (...sent) => {
    const { status, text } = await insist(soak, () => request(...sent));
    if (status >= 300) throw new Error(`${sent[1]}: ${text}`);
  };
  await ok('PUT', '/api/providers/fake', { kind: 'openai-compatible', baseUrl: soak.world.modelUrl });
  for (const [slug, flow] of Object.entries(soakFlows(soak.world.apiUrl))) {
    await ok('PUT', `/api/flows/${slug}`, flow);
    await ok('POST', `/api/flows/${slug}/publish`, { acceptFindings: 'It is what the soak is about' });
  }
  return { id, credits, request };
}

/**
 * A moment is counted in the world's requests, so that it falls among the work on a machine of any speed: as a write or
 * a model's request arrives, or a little after a read's answer, when the next write is being committed. One kill in ten
 * comes during the start.
 */
async function killAtRandom({ fleet, world, counts }, kills, random) {
  for (; counts.kills < kills; counts.kills++) {
    const victim = Math.floor(random() * fleet.members.length);
    const kind = ['write', 'write', 'read', 'read', 'model'][Math.floor(random() * 5)];
    const [isEarly, skipped, share] = [random() < 0.1, Math.floor(random() * 12), random()];
    if (isEarly) await sleep(share * 600);
    else {
      await fleet.members[victim].ready;
      const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
      for (let seen = 0; seen <= skipped * fleet.members.length; seen++) await once(world.events, kind, { signal });
      if (kind !== 'write') await sleep(share * 12);
    }
    await fleet.restart(victim);
  }
}

async function untilAllEnded(soak, accounts) {
  const hasAny = async ({ request }, status) =>
    (await insist(soak, () => request('GET', `/api/runs?status=${status}`))).body.items.length > 0;
  // A run may go from waiting to running between two looks.
  for (let quiet = 0; quiet < 3; await sleep(100)) {
    const found = await Promise.all(accounts.flatMap((one) => [hasAny(one, 'running'), hasAny(one, 'waiting')]));
    quiet = found.includes(true) ? 0 : quiet + 1;
  }
}

/**
 * Drives flows while processes are killed: one server on SQLite, or with `databaseUrl` two servers and a worker. It gives
 * its counts, and every fault that it found. The seed fixes the kills' moments and victims, not the timing of the rest.
 */
export async function runSoak({ kills, seed, databaseUrl = undefined, entry = undefined }) {
  await using resources = new AsyncDisposableStack();
  const place = { folder: mkdtempSync(join(tmpdir(), 'bridle-soak-')), databaseUrl };
  resources.defer(() => rmSync(place.folder, { recursive: true }));
  const random = seeded(`work ${seed}`);
  const world = resources.adopt(await startWorld(random), (started) => started.close());
  const faults = [];
  const env = variablesFor(place, { BRIDLE_LIMITS: 'leaseSeconds=3' });
  const fleet = createFleet(databaseUrl ? [SERVE, SERVE, WORKER] : [SERVE], env, entry, (fault) => faults.push(fault));
  const ending = new AbortController();
  resources.defer(() => ending.abort() ?? fleet.stop('SIGKILL'));
  const counted = 'kills calls keyed acknowledged runs recoveries writes reads modelSteps repeatedUncommitted credits';
  const counts = { ...Object.fromEntries(counted.split(' ').map((name) => [name, 0])), outcomes: {}, decisions: {} };
  const soak = {
    ...{ world, fleet, faults, counts, random, over: ending.signal },
    ...{ acknowledged: [], decisions: new Map(), outcomesSeen: 0 },
    pick: (choices) => choices[Math.floor(random() * choices.length)],
    killsLeft: () => (ending.signal.aborted ? 0 : kills - counts.kills),
  };

  await fleet.ready();
  const accounts = [
    await openAccount(soak, place, 'ample@example.com', 10_000_000),
    await openAccount(soak, place, 'tight@example.com', Math.ceil(kills / 4)),
  ];
  const noted = (work) => work.catch((error) => ending.signal.aborted || faults.push(String(error.stack)));
  const answering = accounts.map(({ request }) => noted(keepAnswering(soak, request)));
  const calling = Array.from({ length: CALLERS }, (_, n) =>
    noted(keepCalling(soak, accounts[Number(n === 0)].request)),
  );
  await killAtRandom(soak, kills, seeded(`kills ${seed}`));
  await fleet.ready();

  const settled = noted(Promise.all(calling).then(() => untilAllEnded(soak, accounts)));
  await Promise.race([settled, sleep(PATIENCE_MILLISECONDS, undefined, { ref: false })]);
  ending.abort();
  const exits = await fleet.stop('SIGTERM');
  await Promise.all(answering);
  if (exits.some((code) => code !== 0)) faults.push(`On SIGTERM the processes exited with ${exits}`);
  await checkInvariants(soak, place, new Map(accounts.map(({ id, credits }) => [id, credits])));
  checkHits(soak);
  return { counts, faults, log: fleet.logs.join('') };
}
