import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ApiError, type Client } from '@bridle/sdk';
import { CommandError, exitCodes, exitWith, failureOfOne } from '../failure.ts';
import { printJson, printLines, tell } from '../output.ts';
import { Progress } from '../progress.ts';
import { withServer } from '../with-server.ts';

interface ExportOptions {
  all?: boolean;
  out?: string;
  version?: number | 'live';
  tests?: boolean;
  allowCredentials?: boolean;
  check?: boolean;
  json?: boolean;
}

type Outcome = 'written' | 'unchanged' | 'differs' | 'refused';

/** Why one flow cannot be exported, which says nothing of the others. */
const refusals = new Set(['holds_credential', 'invalid_flow']);

const isFileName = (path: string): boolean => /\.json$/i.test(path);

function usageFault(slugs: string[], { all, out, version, check }: ExportOptions): string | undefined {
  const isMany = all || slugs.length > 1;
  if (Boolean(all) === slugs.length > 0) return 'Name the flows to export by their slugs, or give --all.';
  if (isMany && (!out || isFileName(out))) return 'Several flows need a folder: give --out FOLDER.';
  if (isMany && typeof version === 'number') return 'A version’s number is for one flow. For several, use live.';
  return check && !out ? '--check compares with files: give --out.' : undefined;
}

async function slugsOfAll(client: Client, { version }: ExportOptions): Promise<string[]> {
  const { items } = await client.call('GET /api/flows');
  return items.flatMap(({ slug, liveVersion }) => (version === 'live' && liveVersion === null ? [] : slug)).sort();
}

async function liveVersionOf(client: Client, slug: string): Promise<number> {
  const { liveVersion } = await client.call('GET /api/flows/:slug', { slug });
  if (liveVersion === null) throw new CommandError('not_published', `The flow "${slug}" has no live version.`);
  return liveVersion;
}

/** The server has put it in order. Written out like this, it is the bytes that the server sent. */
async function exportOf(client: Client, slug: string, options: ExportOptions): Promise<string> {
  const { version, tests, allowCredentials } = options;
  const query = {
    version: version === 'live' ? await liveVersionOf(client, slug) : version,
    tests: tests ? 'true' : 'false',
    allowCredentials: allowCredentials ? 'true' : 'false',
  } as const;
  const bundle = await client.call('GET /api/flows/:slug/export', { slug, query }).catch((error) => {
    if (!(error instanceof ApiError) || error.code !== 'holds_credential') throw error;
    throw new CommandError(error.code, `${error.message} For a false alarm, give --allow-credentials.`);
  });
  return `${JSON.stringify(bundle, null, 2)}\n`;
}

/** A file is replaced whole or not at all, and one that git gave other line ends is left alone. */
async function save(file: string, text: string, isCheck: boolean | undefined): Promise<Outcome> {
  const before = await readFile(file, 'utf8').catch(() => undefined);
  if (before?.replaceAll('\r\n', '\n') === text) return 'unchanged';
  if (isCheck) return 'differs';
  await mkdir(dirname(file), { recursive: true });
  const partial = `${file}.${process.pid}.tmp`;
  try {
    await writeFile(partial, text);
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
  return 'written';
}

async function saveAll(client: Client, slugs: string[], out: string, options: ExportOptions): Promise<void> {
  const twins = Map.groupBy(slugs, (slug) => slug.toLowerCase())
    .values()
    .find((alike) => alike.length > 1);
  if (twins)
    throw new CommandError('usage', `${twins.join(' and ')} would be one file on some systems. Export them apart.`);
  const files: { slug: string; file: string; outcome: Outcome; error?: { code: string; detail: string } }[] = [];
  using progress = new Progress();
  for (const [index, slug] of slugs.entries()) {
    progress.show(`Exporting ${slug}, ${index + 1} of ${slugs.length}`);
    const file = isFileName(out) ? out : join(out, `${slug}.json`);
    try {
      files.push({ slug, file, outcome: await save(file, await exportOf(client, slug, options), options.check) });
    } catch (error) {
      const { code, detail, exitCode } = failureOfOne(error);
      if (!refusals.has(code)) throw error;
      progress.hide();
      files.push({ slug, file, outcome: 'refused', error: { code, detail } });
      tell(`${slug}: ${detail}`);
      exitWith(exitCode);
    }
  }
  progress.hide();
  if (options.json) printJson({ files });
  else printLines(files.length > 0 ? files.map(({ file, outcome }) => `${outcome.padEnd(9)} ${file}`) : ['No flows']);
  if (files.some(({ outcome }) => outcome === 'differs')) exitWith(exitCodes.failed);
}

/** `bridle export`. */
export async function exportFlows(slugs: string[], options: ExportOptions): Promise<void> {
  const fault = usageFault(slugs, options);
  if (fault) throw new CommandError('usage', fault);
  await withServer('export flows', async ({ client }) => {
    const { all, out } = options;
    if (out) await saveAll(client, all ? await slugsOfAll(client, options) : [...new Set(slugs)], out, options);
    else process.stdout.write(await exportOf(client, slugs[0] as string, options));
  });
}
