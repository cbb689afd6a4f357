import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { addAccount, apiAt } from '../../e2e/support/account.ts';
import { startProduct } from '../../e2e/support/product.ts';
import { serverFlags } from '../../scripts/launcher/server-flags.js';
import { type Contender, checkHealth, type Trial } from './contender.ts';

function readStorage(dataDir: string): { runs: number; bytes: number } {
  using database = new DatabaseSync(join(dataDir, 'bridle.db'), { readOnly: true });
  const figures = database
    .prepare(
      `select (select count(*) from runs) as runs, page_count * page_size as bytes
       from pragma_page_count, pragma_page_size`,
    )
    .get();
  return { runs: Number(figures?.runs), bytes: Number(figures?.bytes) };
}

/** Starts the built server with default settings, and publishes the workload as a user would. */
export async function startBridle(trial: Trial, profileFolder?: string): Promise<Contender> {
  const { name, workload, standInUrl, folder } = trial;
  const installation = { dataDir: folder, env: { BRIDLE_ALLOW_HOSTS: new URL(standInUrl).host } };
  const { key } = await addAccount(installation);

  const nodeFlags = profileFolder ? [...serverFlags, '--cpu-prof', `--cpu-prof-dir=${join(profileFolder, name)}`] : [];
  const startedAt = performance.now();
  const product = await startProduct(installation, nodeFlags);
  await checkHealth(product.url);
  const startMs = performance.now() - startedAt;

  const api = apiAt(product.url, key);
  await api('PUT', '/api/providers/mock', { kind: 'openai-compatible', baseUrl: `${standInUrl}/v1` });
  for (const [tool, source] of Object.entries(workload.tools ?? {})) await api('PUT', `/api/tools/${tool}`, source);
  await api('PUT', `/api/flows/${name}`, { format: 1, name, ...workload.bridle(standInUrl) });
  await api('POST', `/api/flows/${name}/publish`, {});
  const before = readStorage(folder);

  return {
    pid: product.pid,
    url: `${product.url}/run/${name}`,
    headers: { authorization: `Bearer ${key}` },
    startMs,
    async finish(answers) {
      // Killed outright, so that only what was stored before its answer counts. A profile needs an orderly end.
      await product.stop(profileFolder ? 'SIGTERM' : 'SIGKILL');
      const after = readStorage(folder);
      const stored = after.runs - before.runs;
      if (stored !== answers) throw new Error(`Bridle gave ${answers} answers to ${name}, but stored ${stored} runs.`);
      return { bytesPerRun: (after.bytes - before.bytes) / stored };
    },
  };
}
