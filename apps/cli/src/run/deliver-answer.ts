import { access, constants, mkdir, open, stat, writeFile } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { asText, isFile, type Json, mapChildren, type RunState } from '@bridle/flow';
import type { StoredFile } from '@bridle/server/run-file';
import { printable } from '../chat/safe-text.ts';
import { CommandError } from '../failure.ts';
import { printJson, tell } from '../output.ts';

export interface Destination {
  out?: string;
  outDir?: string;
  json?: boolean;
}

/** Before the run, since its answer cannot be had again. */
export async function assertWritable({ out, outDir }: Destination): Promise<void> {
  if (outDir !== undefined) await mkdir(outDir, { recursive: true }).then(() => access(outDir, constants.W_OK));
  if (out === undefined) return;
  const existing = await stat(out).catch(() => undefined);
  if (existing?.isDirectory() || /[/\\]$/.test(out))
    throw new CommandError('usage', `${out} is a folder. Name a file, or use --out-dir.`);
  await access(existing ? out : dirname(out), constants.W_OK);
}

/** The flow chose the name, so it replaces no file and makes no hidden one. */
async function saveIn(folder: string, file: StoredFile): Promise<string> {
  const { name, ext } = parse(file.name.replace(/^\.|[<>:"|?*]/g, '_'));
  const stem = Buffer.from(name).toString('utf8', 0, 200);
  for (let count = 1; ; count++) {
    const path = join(folder, `${stem}${count > 1 ? `-${count}` : ''}${ext.slice(0, 12)}`);
    await using handle = await open(path, 'wx').catch((error) => {
      if (error.code === 'EEXIST') return undefined;
      throw error;
    });
    if (!handle) continue;
    await writeFile(handle, file.open());
    tell(`Saved ${path}`);
    return path;
  }
}

function withPaths(value: Json, paths: ReadonlyMap<string, string>): Json {
  const path = isFile(value) && paths.get(value.file);
  return path ? { ...(value as object), path } : mapChildren(value, (item) => withPaths(item, paths));
}

/** Writes or prints a run's answer, as its endpoint would send it. Gives the output, with the `path` of each saved file. */
export async function deliverAnswer(
  { output, mediaType }: RunState,
  files: readonly StoredFile[],
  { out, outDir, json }: Destination,
): Promise<Json> {
  const { isTTY } = process.stdout;
  const whole = isFile(output) ? files[0] : undefined;
  if (whole && out !== undefined) {
    await writeFile(out, whole.open());
    return withPaths(output, new Map([[whole.file, out]]));
  }
  if (whole && outDir === undefined && !json && !isTTY) {
    await pipeline(whole.open(), process.stdout, { end: false });
    return output;
  }
  const folder = outDir ?? (whole && !json ? '.' : undefined);
  const paths = new Map<string, string>();
  if (folder !== undefined) for (const file of files) paths.set(file.file, await saveIn(folder, file));
  else if (files.length > 0) tell('The output’s files are not kept. To save them, give --out-dir.');
  const shown = paths.size > 0 ? withPaths(output, paths) : output;
  const text = mediaType && !isFile(output) ? asText(shown) : undefined;
  if (out !== undefined) await writeFile(out, text ?? `${JSON.stringify(shown)}\n`);
  else if (json) return shown;
  else if (text === undefined) printJson(shown);
  else process.stdout.write(isTTY ? printable(text).replace(/\n?$/, '\n') : text);
  return shown;
}
