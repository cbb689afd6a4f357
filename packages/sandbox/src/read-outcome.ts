import { BridleError, type Json, mapChildren, parseForeignJson } from '@bridle/flow';
import { sandboxLimits } from './limits.ts';
import { outcomeHead, readMessage } from './messages.ts';
import type { PythonCall, ReturnedFile } from './sandbox.ts';

/** A job's result, in which a text of `mark` and an index stands for each of its files. */
export interface Outcome {
  result: Json;
  mark: string;
  files: ReturnedFile[];
}

/** The message's body is the result, and then each file's bytes. */
export function readOutcome(payload: Buffer): Outcome | BridleError {
  const { head, body } = readMessage(payload, outcomeHead);
  if (head.failure) {
    const { code, detail, ...data } = head.failure;
    return new BridleError(code, detail, { data, retryable: code === 'python_error' });
  }
  const { mark = '', list = [] } = head.files ?? {};
  let at = list.reduce((rest, { bytes }) => rest - bytes, body.length);
  if (at < 0 || at > sandboxLimits.resultBytes) throw new Error('a message has the wrong length');
  const result = parseForeignJson(body.toString('utf8', 0, at), 'The result');
  const files = list.map(({ bytes, ...file }) => {
    at += bytes;
    return { ...file, content: body.subarray(at - bytes, at) };
  });
  return { result, mark, files };
}

/** The result, with its files stored. */
export async function resultOf({ result, mark, files }: Outcome, saveFile: PythonCall['saveFile']): Promise<Json> {
  if (files.length === 0) return result;
  const saved = await Array.fromAsync(files, (file) => saveFile(file));
  const withFiles = (value: Json): Json =>
    typeof value === 'string' && value.startsWith(mark)
      ? (saved[Number(value.slice(mark.length))] ?? null)
      : mapChildren(value, withFiles);
  return withFiles(result);
}
