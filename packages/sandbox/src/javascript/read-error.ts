import { NO_MODULES, remedyForName } from '@bridle/flow/code';
import { outOfMemory } from './failures.ts';
import type { Failure, Script } from './script.ts';
import { FILE_NAME } from './wrap-source.ts';

const DETAIL_CHARACTERS = 2000;
const TRACED_FRAMES = 10;
const frame = new RegExp(`at (?:(.*) \\()?${FILE_NAME}:(\\d+):\\d+\\)?$`, 'gm');

/** What code threw. `isResult` if what it returned has no JSON. */
export interface Thrown {
  text: string;
  stack: string;
  isResult: boolean;
}

/** A failure with the line that a stack trace points at, and the calls that led there. */
export function placed({ code, detail }: Failure, stack: string, { source }: Script): Failure {
  const lines = source.split('\n');
  const frames = [...stack.matchAll(frame).take(TRACED_FRAMES)].map(([, name, line]) => ({
    name: name && !name.startsWith('<') ? `, in ${name}` : '',
    line: Math.min(Number(line), lines.length),
  }));
  const line = frames[0]?.line;
  if (!line) return { code, detail };
  const traceback = frames.map(({ name, line }) => `Line ${line}${name}: ${lines[line - 1]?.trim().slice(0, 200)}`);
  return { code, detail: `Line ${line}: ${detail}`, line, traceback: traceback.join('\n') };
}

function remedyFor(text: string, { names, source }: Script): string | undefined {
  const [, missing] = /^ReferenceError: (\S+) is not defined/.exec(text) ?? [];
  if (missing) return remedyForName(missing, names);
  if (text.startsWith('ReferenceError: could not load module')) return NO_MODULES;
  if (/^TypeError: .*bigint/i.test(text))
    return 'An integer of 2^53 or more is a BigInt. Reckon with others, as in id + 1n, or convert it with Number() or String().';
  if (text.startsWith('TypeError') && /\.json\b|\.(all|first)\(\)/.test(source))
    return 'Data is plain here: a list is an array, and an item has its fields itself, with no .json.';
  return undefined;
}

export function failureOf({ text, stack, isResult }: Thrown, script: Script): Failure {
  if (text.startsWith('InternalError: out of memory')) return placed(outOfMemory, stack, script);
  const said = text.slice(0, DETAIL_CHARACTERS).toWellFormed();
  if (isResult) return { code: 'invalid_result', detail: said };
  const remedy = remedyFor(said, script);
  return placed({ code: 'code_error', detail: remedy ? `${said}. ${remedy}` : said }, stack, script);
}
