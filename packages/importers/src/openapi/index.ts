import type { OpenApiOperation } from '@bridle/api';
import { type ImportedTool, parseJson, toBridleError } from '@bridle/flow';
import { inThreads } from '@bridle/threads';
import { invalid } from './document.ts';
import type * as worker from './openapi.worker.ts';

const run = inThreads<typeof worker>(new URL('./openapi.worker.ts', import.meta.url));

async function ask<Result>(owner: string, question: worker.Question): Promise<Result> {
  const answer = await run('answer', question, { owner }).catch((error: unknown) => {
    throw invalid(`The document could not be read: ${toBridleError(error).message}.`);
  });
  if ('problem' in answer) throw invalid(answer.problem);
  return parseJson<Result>(answer.json);
}

/** The operations of an OpenAPI 2, 3.0 or 3.1 document, in JSON or YAML. One that cannot be imported says why. */
export function listOperations(owner: string, text: string): Promise<OpenApiOperation[]> {
  return ask(owner, { text });
}

/** Makes a draft tool of one operation, named by its `operationId` or as `GET /path`. `url` is the document's own. */
export function importOperation(owner: string, text: string, operation: string, url?: string): Promise<ImportedTool> {
  return ask(owner, { text, operation, url });
}
