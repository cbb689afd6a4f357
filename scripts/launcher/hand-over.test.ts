import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'bridle-hand-over-'));
afterAll(() => rmSync(folder, { recursive: true }));

const script = join(folder, 'command.mjs');
writeFileSync(
  script,
  `import { dieWithLauncher, handOver } from '${new URL('./hand-over.js', import.meta.url)}';
  const [way, action] = process.argv.slice(2);
  dieWithLauncher();
  if (!process.env.SECOND) {
    process.env.SECOND = '1';
    if (way === 'a child') delete process.execve;
    await handOver(process.execPath);
  }
  if (action === 'echo') {
    process.stdin.pipe(process.stdout);
    process.exitCode = 7;
  } else {
    process.on('SIGTERM', () => process.exit(42));
    setTimeout(() => {}, 60_000);
    console.log('ready');
  }`,
);

describe.skipIf(process.platform === 'win32').each(['execve', 'a child'])('handing over by %s', (way) => {
  test('passes on the arguments, the streams and the exit code', async () => {
    const launcher = spawn(process.execPath, [script, way, 'echo']);
    launcher.stdin.end('typed');
    const [output, ending] = await Promise.all([launcher.stdout.toArray(), once(launcher, 'close')]);
    expect([output.join(''), ending]).toEqual(['typed', [7, null]]);
  });

  // `close` comes only when the command has ended too, since it holds the same stdout.
  test.each([
    ['SIGTERM', [42, null]],
    ['SIGINT', [null, 'SIGINT']],
    ['SIGKILL', [null, 'SIGKILL']],
  ])('%s to the launcher ends the command', async (signal, ending) => {
    const launcher = spawn(process.execPath, [script, way, 'serve']);
    await once(launcher.stdout, 'data');
    launcher.kill(signal);
    expect(await once(launcher, 'close')).toEqual(ending);
  });
});
