import { BridleError, type Json, parseForeignJson } from '@bridle/flow';
import { sandboxLimits } from './limits.ts';
import { outcomeHead, readMessage } from './messages.ts';
import type { PythonCall, ReturnedFile } from './sandbox.ts';

/** A job's result as JSON, in which a text of `mark` and an index stands for each of its files. */
export interface Outcome {
  json: string;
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
  const json = body.toString('utf8', 0, at);
  const files = list.map(({ bytes, ...file }) => {
    at += bytes;
    return { ...file, content: body.subarray(at - bytes, at) };
  });
  return { json, mark, files };
}

function parseResult(json: string): Json {
  return parseForeignJson(json, 'The result');
}

/** The result, with its files stored. */
export async function resultOf({ json, mark, files }: Outcome, saveFile: PythonCall['saveFile']): Promise<Json> {
  if (files.length === 0) return parseResult(json);
  const saved = await Array.fromAsync(files, async (file) => JSON.stringify(await saveFile(file)));
  return parseResult(json.replace(new RegExp(`"${mark}(\\d+)"`, 'g'), (_, index) => saved[index] ?? 'null'));
}
