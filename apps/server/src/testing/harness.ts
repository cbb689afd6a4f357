import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer as startLoopbackServer } from '@bridle/egress/testing';
import { startFakeProvider } from '@bridle/models/testing';
import { afterAll, expect, onTestFinished } from 'vitest';
import { addUser, createFullKey } from '../admin.ts';
import { startServer } from '../server.ts';
import { apiUser } from './api-user.ts';

export const PASSWORD = 'a long password';

/** A real server on a database of its own, for one test file. Its tools may reach loopback. */
export async function startBridle(variables = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-'));
  const errors = [];
  const options = {
    host: '127.0.0.1',
    port: 0,
    dataFolder: folder,
    variables: { BRIDLE_ALLOW_HOSTS: '127.0.0.1', ...variables },
    onError: (error) => errors.push(error),
  };
  let accounts = 0;
  const bridle = {
    folder,
    options,
    errors,
    server: await startServer(options),
    /** Every byte of the database and its log, read by another process: closing these files here would drop SQLite's locks. */
    onDisk: () =>
      execFileSync('cat', ['bridle.db', 'bridle.db-wal'], { cwd: folder, encoding: 'latin1', maxBuffer: 2 ** 28 }),
    withKey: (key) => apiUser(() => bridle.server.url, key),
    async account({ admin = true, credits = null } = {}) {
      const email = `user${++accounts}@example.com`;
      await addUser(folder, { email, password: PASSWORD, admin, credits });
      return { ...bridle.withKey(await createFullKey(folder, email)), email };
    },
    async restart(whileStopped = async () => {}) {
      await bridle.server.close(0);
      await whileStopped();
      bridle.server = await startServer(options);
    },
  };
  afterAll(async () => {
    await bridle.server.close(0);
    rmSync(folder, { recursive: true });
    expect(errors).toEqual([]);
  });
  return bridle;
}

/** An account without the example flows that each begins with. */
export async function emptyAccount(bridle, options = {}) {
  const user = await bridle.account(options);
  for (const { slug } of (await user.ok('GET', '/api/flows')).items) await user.ok('DELETE', `/api/flows/${slug}`);
  return user;
}

export function json(response, body, status = 200, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

/** An outside API, for the length of one test. */
export async function startApi(handler = (_request, response) => json(response, { ok: true })) {
  const api = await startLoopbackServer(handler);
  onTestFinished(api.close);
  return api;
}

/** Makes `fake/any` a model of this user's, for the length of one test. */
export async function connectModel(user, respond, kind = 'openai-compatible') {
  const provider = await startFakeProvider(kind, respond);
  onTestFinished(provider.close);
  await user.ok('PUT', '/api/providers/fake', { kind, baseUrl: provider.baseUrl, apiKey: 'sk-fake-provider-key' });
  return provider;
}
