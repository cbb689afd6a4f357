import { access, constants, readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { type FlowBundle, type Json, parseBundle, parseForeignJson } from '@bridle/flow';
import { CommandError } from './failure.ts';

/** In place of a file's name. */
export const STDIN = '-';

const causes: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a directory',
  EACCES: 'permission is denied',
};

export function nameOf(file: string): string {
  return file === STDIN ? 'Standard input' : file;
}

function unreadable(subject: string, cause: string | undefined): CommandError {
  return new CommandError('file', `${subject} cannot be read: ${cause}.`);
}

export async function assertReadable(file: string): Promise<void> {
  const [found] = await Promise.all([stat(file), access(file, constants.R_OK)]).catch((error) => {
    throw unreadable(file, causes[error.code] ?? error.message);
  });
  if (found.isDirectory()) throw unreadable(file, causes.EISDIR);
}

/** `subject` opens an error's sentence. */
async function readText(file: string, subject: string = nameOf(file)): Promise<string> {
  const bytes = await (file === STDIN ? buffer(process.stdin) : readFile(file)).catch((error) => {
    throw unreadable(subject, causes[error.code] ?? error.message);
  });
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const hint = 'Windows PowerShell’s > writes UTF-16: use --out, or Set-Content -Encoding utf8';
    throw new CommandError('file', `${subject} is not UTF-8 text. Save it as UTF-8. (${hint}.)`);
  }
}

async function readJsonText(file: string, subject: string): Promise<string> {
  const text = await readText(file, subject);
  if (!text.trim()) throw new CommandError('invalid_json', `${subject} is empty.`);
  if (/^<{7} /m.test(text)) throw new CommandError('invalid_json', `${subject} holds an unresolved merge conflict.`);
  return text;
}

export async function readJson(file: string, subject: string = nameOf(file)): Promise<Json> {
  return parseForeignJson(await readJsonText(file, subject), subject);
}

/** A flow file or an export. */
export async function readBundle(file: string, subject: string = nameOf(file)): Promise<FlowBundle> {
  return parseBundle(await readJsonText(file, subject), subject);
}
