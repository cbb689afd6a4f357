import { type ImportedTool, parseJson, toBridleError } from '@bridle/flow';
import { ThreadPool } from '@bridle/threads';
import { invalid } from './document.ts';
import type { ListedOperation } from './import-operation.ts';
import type { Answer, Question } from './openapi.worker.ts';

export type { ListedOperation };

const IDLE_MILLISECONDS = 60_000;

/** One thread, so that the document it parsed last is there for the next import. */
const pool = new ThreadPool(new URL('./openapi.worker.ts', import.meta.url), 1, IDLE_MILLISECONDS);

async function ask<Result>(question: Question): Promise<Result> {
  const answer = await pool.run<Answer>('default', question).catch((error: unknown) => {
    throw invalid(`The document could not be read: ${toBridleError(error).message}.`);
  });
  if ('problem' in answer) throw invalid(answer.problem);
  return parseJson<Result>(answer.json);
}

/** The operations of an OpenAPI 2, 3.0 or 3.1 document, in JSON or YAML. One that cannot be imported says why. */
export function listOperations(text: string): Promise<ListedOperation[]> {
  return ask({ text });
}

/** Makes a draft tool of one operation, named by its `operationId` or as `GET /path`. `url` is the document's own. */
export function importOperation(text: string, operation: string, url?: string): Promise<ImportedTool> {
  return ask({ text, operation, url });
}
