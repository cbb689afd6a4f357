import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer as startLoopbackServer } from '@bridle/egress/testing';
import { startFakeProvider } from '@bridle/models/testing';
import { openDatabase } from '@bridle/store';
import { createDatabase, findPostgres } from '@bridle/store/testing';
import { afterAll, expect, inject, onTestFinished } from 'vitest';
import { addUser, createFullKey } from '../commands/admin.ts';
import { startServer } from '../server.ts';
import { apiUser } from './api-user.ts';

export const PASSWORD = 'a long password';

/** Whether this run of the tests is the one on PostgreSQL. */
export const onPostgres = inject('postgres') !== undefined;

/** Every byte that is stored. SQLite's files are read by another process: closing them here would drop its locks. */
function dump({ folder, databaseUrl }) {
  const [program, ...args] = databaseUrl
    ? [join(findPostgres(), 'pg_dump'), '--data-only', '--schema=public', '--exclude-table=processes', databaseUrl]
    : ['cat', 'bridle.db', 'bridle.db-wal'];
  const bytes = execFileSync(program, args, { cwd: folder, encoding: 'latin1', maxBuffer: 2 ** 28 });
  return bytes.replace(/^\\(un)?restrict .*$/gm, '');
}

/** A real server on a database of its own, for one test file. Its tools may reach loopback. */
export async function startBridle(variables = {}, log = undefined) {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-'));
  const place = { folder, databaseUrl: onPostgres ? await createDatabase(inject('postgres')) : undefined };
  const errors = [];
  const options = {
    host: '127.0.0.1',
    port: 0,
    dataFolder: folder,
    variables: {
      BRIDLE_ALLOW_HOSTS: '127.0.0.1',
      BRIDLE_DATABASE_URL: place.databaseUrl,
      ...variables,
    },
    onError: (error) => errors.push(error),
    log,
  };
  const others = [];
  let accounts = 0;
  const bridle = {
    folder,
    options,
    errors,
    server: await startServer(options),
    place,
    onDisk: () => dump(place),
    async withDatabase(work) {
      const database = await openDatabase(place);
      return work(database).finally(() => database.destroy());
    },
    withKey: (key) => apiUser(() => bridle.server.url, key),
    async account({ admin = true, credits = null } = {}) {
      const email = `user${++accounts}@example.com`;
      const { id } = await addUser(place, { email, password: PASSWORD, admin, credits });
      return bridle.inWorkspace({ email }, id);
    },
    /** Adds a new account, which is no admin, to a workspace. Gives it with a full key there. */
    async member(owner, workspace, role) {
      const { email } = await bridle.account({ admin: false });
      await owner.ok('PUT', `/api/workspaces/${workspace}/members/${email}`, { role });
      return bridle.inWorkspace({ email }, workspace);
    },
    /** The same person, with a full key of another workspace. */
    async inWorkspace({ email }, workspace) {
      return { ...bridle.withKey(await createFullKey(place, email, workspace)), email, workspace };
    },
    /** Another server on the same PostgreSQL database, until the end of this file. */
    async addServer() {
      const server = await startServer(options);
      others.push(server);
      return { server, as: ({ key }) => apiUser(() => server.url, key) };
    },
    async restart(whileStopped = async () => {}) {
      await bridle.server.close(0);
      await whileStopped();
      options.variables.BRIDLE_DATABASE_URL = place.databaseUrl;
      bridle.server = await startServer(options);
    },
  };
  afterAll(async () => {
    await Promise.all([bridle.server, ...others].map((server) => server.close(0)));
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
