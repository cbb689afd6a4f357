import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { loopbackCertificate } from '@bridle/egress/testing';
import { findPostgres, freePort, NOBODY, runSql, startPostgres } from '@bridle/store/testing';

export const DATABASE_PASSWORD = 'p@ss/w:rd#9f8e7d';

const findProgram = (name: string): string | undefined =>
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
  if (process.getuid?.() === 0) for (const path of [folder, pem]) chownSync(path, NOBODY, NOBODY);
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

async function mysql(program: string) {
  const { folder, pem } = folderWithCertificate();
  const [port, setup, data] = [await freePort(), join(folder, 'setup.sql'), `--datadir=${join(folder, 'data')}`];
  const grants = [`create user ann identified by '${DATABASE_PASSWORD}'`, 'grant all on shop.* to ann'];
  writeFileSync(setup, ['create database shop character set utf8mb4', ...grants, ''].join(';\n'));
  const own = ['--no-defaults', data, ...(process.getuid?.() === 0 ? ['--user=root'] : [])];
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
  function greets(): Promise<unknown> {
    const socket = connect(port, '127.0.0.1');
    return once(socket, 'data').finally(() => socket.destroy());
  }
  while (!(await greets().catch(() => false))) {
    if (child.exitCode !== null) throw new Error(`${program} exited with ${child.exitCode}.`);
    await sleep(200);
  }
  async function close() {
    if (child.kill('SIGKILL')) await once(child, 'exit');
    rmSync(folder, { recursive: true, maxRetries: 5 });
  }
  return { connector: 'mysql', port, close };
}

const [mariadbd, mysqld] = ['mariadbd', 'mysqld'].map(findProgram);

/**
 * Starts each server that is installed, with the database `shop` of the user `ann`. Its zone is +05:30, and its other
 * defaults are awkward too.
 */
export const databaseServers = {
  PostgreSQL: findPostgres() && postgres,
  MariaDB: mariadbd && (() => mysql(mariadbd)),
  MySQL: mysqld && (() => mysql(mysqld)),
};

export const connectionTo = ({ connector, port }: { connector: string; port: number }, more = {}) => ({
  ...{ connector, host: '127.0.0.1', port, database: 'shop', user: 'ann', password: DATABASE_PASSWORD },
  ...more,
});
