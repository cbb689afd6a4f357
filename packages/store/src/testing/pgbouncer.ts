import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findPgBouncer } from './find-postgres.ts';
import { freePort, NOBODY, runSql } from './postgres-server.ts';

/** A PgBouncer on loopback, in front of a database's server. Apart from `settings`, it has its defaults. */
export async function startPgBouncer(databaseUrl: string, settings: string[]) {
  const url = new URL(databaseUrl);
  const folder = mkdtempSync(join(tmpdir(), 'bridle-pgbouncer-'));
  const as = { cwd: folder, ...(process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY }) };
  if (as.uid) chownSync(folder, NOBODY, NOBODY);
  const databases = `* = host=${url.hostname} port=${url.port}`;
  url.port = String(await freePort());
  const listening = ['listen_addr = 127.0.0.1', `listen_port = ${url.port}`, 'unix_socket_dir ='];
  const own = [...listening, 'auth_type = trust', 'auth_file = users', ...settings];
  writeFileSync(join(folder, 'users'), `"${url.username}" ""\n`);
  writeFileSync(join(folder, 'pgbouncer.ini'), ['[databases]', databases, '[pgbouncer]', ...own, ''].join('\n'));
  const child = spawn(findPgBouncer() ?? '', ['pgbouncer.ini'], { ...as, stdio: 'ignore' });
  while (!(await runSql(url.href, 'select 1').catch(() => false))) {
    if (child.exitCode !== null) throw new Error(`PgBouncer exited with ${child.exitCode}.`);
    await sleep(20);
  }
  return {
    url: url.href,
    async close() {
      if (child.kill('SIGKILL')) await once(child, 'exit');
      rmSync(folder, { recursive: true });
    },
  };
}
