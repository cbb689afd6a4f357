import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '@bridle/store/testing';

export const hasSeaweed = spawnSync('weed', ['version']).status === 0;

/** A SeaweedFS of its own on loopback, which checks signatures, with one bucket. `variables` are Bridle's settings for it. */
export async function startSeaweed() {
  const folder = mkdtempSync(join(tmpdir(), 'bridle-seaweed-'));
  const credentials = { accessKey: 'bridle', secretKey: 'a/secret+key' };
  const identities = [{ name: 'bridle', credentials: [credentials], actions: ['Admin', 'Read', 'Write', 'List'] }];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));
  const names = ['master', 'volume', 'filer', 's3'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports: Record<string, number> = {};
  for (const name of names) {
    let port = await freePort();
    while (Object.values(ports).includes(port)) port = await freePort();
    ports[name] = port;
  }
  const settings = {
    ...ports,
    ip: '127.0.0.1',
    dir: folder,
    s3: true,
    's3.config': join(folder, 's3.json'),
    's3.port.iceberg': 0,
    's3.localSocket': join(folder, 's3.sock'),
    'filer.localSocket': join(folder, 'filer.sock'),
    'master.telemetry': false,
    'master.electionTimeout': '200ms',
    'volume.minFreeSpace': '0',
  };
  const options = Object.entries(settings).map(([name, value]) => `-${name}=${value}`);
  const child = spawn('weed', ['server', ...options], { cwd: folder, stdio: 'ignore' });
  const exited = once(child, 'exit');
  const bucket = `http://127.0.0.1:${ports['filer.port']}/buckets/files/`;
  const url = `http://127.0.0.1:${ports['s3.port']}/files/under`;
  const answers = (...request: Parameters<typeof fetch>) =>
    fetch(...request).then(
      ({ status }) => status < 500,
      () => false,
    );
  while (!((await answers(`${bucket}ready`, { method: 'PUT', body: 'x'.repeat(5000) })) && (await answers(url)))) {
    if (child.exitCode !== null) throw new Error(`SeaweedFS exited with ${child.exitCode}.`);
    await sleep(200);
  }
  return {
    variables: {
      BRIDLE_S3_URL: url,
      BRIDLE_S3_ACCESS_KEY_ID: credentials.accessKey,
      BRIDLE_S3_SECRET_ACCESS_KEY: credentials.secretKey,
    },
    /** A workspace's file, read around S3, or the status that says why not. */
    async stored(workspace: string, { file }: { file: string }) {
      const response = await fetch(`${bucket}under/${workspace}/${file}`);
      const bytes = Buffer.from(await response.arrayBuffer());
      return response.ok ? bytes : response.status;
    },
    async close() {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
