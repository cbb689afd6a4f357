import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer as startLoopbackServer } from '@bridle/egress/testing';
import { createDatabase } from '@bridle/store/testing';
import { expect, inject, vi } from 'vitest';
import { addUser, createFullKey } from '../commands/admin.ts';
import { apiUser } from './api-user.ts';
import { SERVE, spawnBridle, variablesFor, WORKER } from './bridle-process.ts';
import { json, PASSWORD } from './harness.ts';

export const ASYNC = { prefer: 'respond-async' };
/** These tests start processes, and wait for leases. */
export const SLOW = { timeout: 180_000 };

export const atLast = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

/** An API that keeps a request for a path which begins with `/held` waiting, until `release`. */
async function startHoldingApi() {
  const held = [];
  let isHolding = true;
  const api = await startLoopbackServer(({ url }, response) =>
    isHolding && url.startsWith('/held') ? held.push(response) : json(response, {}),
  );
  const count = (path) => api.requests.filter(({ url }) => url === path).length;
  return {
    ...api,
    count,
    sees: (path, times = 1) => atLast(() => expect(count(path)).toBe(times)),
    release(body = {}) {
      isHolding = false;
      for (const response of held.splice(0)) json(response, body);
    },
  };
}

/** An installation of child processes, with an API for them to call, for the length of one test. */
export async function installation({ onTestFinished }, postgres = inject('postgres')) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-'));
  const place = { folder, databaseUrl: postgres && (await createDatabase(postgres)) };
  const api = await startHoldingApi();
  const started = [];
  onTestFinished(async ({ task }) => {
    await Promise.all([api.close(), ...started.map((one) => one.stop())]);
    if (task.result.state === 'fail') console.error(started.map(({ log }) => log.slice(-4000)).join('\n'));
    rmSync(folder, { recursive: true });
  });
  const spawn = (args, variables = {}) => {
    const one = spawnBridle(args, variablesFor(place, variables));
    started.push(one);
    return Object.assign(one, { as: ({ key }) => apiUser(() => one.url, key) });
  };
  const whenReady = (one) => one.ready.then(() => one);
  return {
    place,
    api,
    spawn,
    serve: (variables = {}) => whenReady(spawn(SERVE, variables)),
    work: (variables = {}) => whenReady(spawn(WORKER, variables)),
    async account(credits = null) {
      const email = 'ann@example.com';
      await addUser(place, { email, password: PASSWORD, admin: true, credits });
      return { email, key: await createFullKey(place, email) };
    },
  };
}

/** A run, once it has this status. */
export function whenItIs(user, id, status) {
  return atLast(async () => {
    const run = await user.read(id);
    expect(run.status).toBe(status);
    return run;
  });
}

/** The id of a flow's only run, once that is stored. */
export function runOf(user, slug) {
  return atLast(async () => (await user.ok('GET', `/api/runs?flow=${slug}`)).items[0].id);
}
