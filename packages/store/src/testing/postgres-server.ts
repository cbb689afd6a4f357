import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { findPostgres } from './find-postgres.ts';

/** PostgreSQL and PgBouncer refuse to run as root. */
export const NOBODY = 65534;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function runSql(url: string, text: string, parameters: unknown[] = []): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, parameters).finally(() => client.end())).rows;
}

/** A PostgreSQL server of its own, on loopback, with its data under `parent`. `settings` are lines of its configuration. */
export async function startPostgres(settings = ['fsync=off', 'max_connections=400'], parent = tmpdir()) {
  const programs = findPostgres() ?? '';
  const folder = mkdtempSync(join(parent, 'bridle-postgres-'));
  const as = { cwd: folder, ...(process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY }) };
  if (as.uid) chownSync(folder, NOBODY, NOBODY);
  const data = join(folder, 'data');
  const initdb = ['-D', data, '-U', 'bridle', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  execFileSync(join(programs, 'initdb'), initdb, as);
  const port = await freePort();
  const url = `postgres://bridle@127.0.0.1:${port}/postgres`;
  const all = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories=', ...settings];
  let child: ChildProcess;
  const server = {
    url,
    programs,
    async start() {
      const options = all.flatMap((setting) => ['-c', setting]);
      child = spawn(join(programs, 'postgres'), ['-D', data, ...options], { ...as, stdio: 'ignore' });
      while (!(await runSql(url, 'select 1').catch(() => false))) {
        if (child.exitCode !== null) throw new Error(`PostgreSQL exited with ${child.exitCode}.`);
        await sleep(50);
      }
    },
    /** At once, as if it had crashed. */
    async stop() {
      if (child.kill('SIGQUIT')) await once(child, 'exit');
    },
    async close() {
      await server.stop();
      rmSync(folder, { recursive: true, maxRetries: 5 });
    },
  };
  await server.start();
  return server;
}

/** A new, empty database on that server. */
export async function createDatabase(serverUrl: string): Promise<string> {
  const name = `test_${crypto.randomUUID().slice(0, 8)}`;
  await runSql(serverUrl, `create database ${name}`);
  return new URL(name, serverUrl).href;
}

/** Locks a table, until what this gives is called. */
export async function lockTable(url: string, table: string, mode: string): Promise<() => Promise<void>> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`begin; lock table ${table} in ${mode} mode`);
  return () => client.end();
}
