import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { loopbackCertificate } from '@bridle/egress/testing';
import { findPostgres, freePort, NOBODY, runSql, startPostgres } from '@bridle/store/testing';
import { onTestFinished, vi } from 'vitest';

export const DATABASE_PASSWORD = 'p@ss/w:rd#9f8e7d';

const findProgram = (name) =>
  [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path) && realpathSync(path).endsWith(name));

function folderWithCertificate() {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-database-'));
  const pem = join(folder, 'server.pem');
  writeFileSync(pem, loopbackCertificate(), { mode: 0o600 });
  return { folder, pem };
}

async function postgres() {
  const { folder, pem } = folderWithCertificate();
  const hba = join(folder, 'hba');
  writeFileSync(hba, 'host all bridle all trust\nhost all all all scram-sha-256\n');
  if (process.getuid() === 0) for (const path of [folder, pem]) chownSync(path, NOBODY, NOBODY);
  const tls = ['ssl=on', `ssl_cert_file=${pem}`, `ssl_key_file=${pem}`];
  const server = await startPostgres([
    'fsync=off',
    'timezone=Asia/Kolkata',
    'datestyle=German',
    `hba_file=${hba}`,
    ...tls,
  ]);
  await runSql(server.url, `create user ann password '${DATABASE_PASSWORD}'`);
  await runSql(server.url, 'create database shop owner ann');
  const close = () => server.close().finally(() => rmSync(folder, { recursive: true }));
  return { connector: 'postgres', port: Number(new URL(server.url).port), close };
}

async function mysql(program) {
  const { folder, pem } = folderWithCertificate();
  const [port, setup, data] = [await freePort(), join(folder, 'setup.sql'), `--datadir=${join(folder, 'data')}`];
  const grants = [`create user ann identified by '${DATABASE_PASSWORD}'`, 'grant all on shop.* to ann'];
  writeFileSync(setup, ['create database shop character set utf8mb4', ...grants, ''].join(';\n'));
  const own = ['--no-defaults', data, ...(process.getuid() === 0 ? ['--user=root'] : [])];
  const isMariadb = program.endsWith('mariadbd');
  if (isMariadb) execFileSync('mariadb-install-db', [...own, '--skip-test-db', '--force'], { stdio: 'ignore' });
  else execFileSync(program, [...own, '--initialize-insecure'], { stdio: 'ignore' });
  const options = [
    `--port=${port}`,
    '--bind-address=127.0.0.1',
    `--socket=${join(folder, 'socket')}`,
    `--init-file=${setup}`,
  ];
  const settings = [
    '--default-time-zone=+05:30',
    '--character-set-server=latin1',
    '--local-infile=1',
    '--innodb-flush-log-at-trx-commit=0',
  ];
  const only = isMariadb ? [] : ['--mysqlx=off', '--skip-log-bin'];
  const child = spawn(program, [...own, ...options, ...settings, ...only, `--ssl-cert=${pem}`, `--ssl-key=${pem}`], {
    stdio: 'ignore',
  });
  async function greets() {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'data').finally(() => socket.destroy());
  }
  await vi.waitFor(greets, { timeout: 90_000, interval: 200 });
  async function close() {
    if (child.kill('SIGKILL')) await once(child, 'exit');
    rmSync(folder, { recursive: true, maxRetries: 5 });
  }
  return { connector: 'mysql', port, close };
}

/**
 * Starts each server that is installed, with the database `shop` of the user `ann`. Its zone is +05:30, and its other
 * defaults are awkward too.
 */
export const databaseServers = {
  PostgreSQL: findPostgres() && postgres,
  MariaDB: findProgram('mariadbd') && (() => mysql(findProgram('mariadbd'))),
  MySQL: findProgram('mysqld') && (() => mysql(findProgram('mysqld'))),
};

export const connectionTo = ({ connector, port }, more = {}) => ({
  ...{ connector, host: '127.0.0.1', port, database: 'shop', user: 'ann', password: DATABASE_PASSWORD },
  ...more,
});

/** Stands before a server, for one test. Once it has passed on a text that matches `cutAt`, it drops the answer. */
export async function startProxy({ port }) {
  const sockets = new Set<ReturnType<typeof connect>>();
  const proxy = { port: 0, cutAt: undefined };
  const server = createServer((client) => {
    const upstream = connect(port, '127.0.0.1');
    let isCut = false;
    client.on('data', (bytes) => {
      isCut ||= proxy.cutAt?.test(bytes.toString());
      if (isCut) proxy.cutAt = undefined;
      upstream.write(bytes);
    });
    upstream.on('data', (bytes) => (isCut ? client.destroy() : client.write(bytes)));
    for (const socket of [client, upstream]) {
      sockets.add(socket);
      socket.on('error', () => {}).on('close', () => [client.destroy(), upstream.destroy()]);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return Object.assign(proxy, { port: server.address().port });
}
