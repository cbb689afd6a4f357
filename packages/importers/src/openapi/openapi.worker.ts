import { BridleError, type JsonObject } from '@bridle/flow';
import { draftOperation, surveyOperations } from './import-operation.ts';
import { readDocument } from './read-document.ts';
import { servedFrom } from './served-from.ts';

/** With no operation, it asks for the list. */
export interface Question {
  text: string;
  operation?: string;
  url?: string | undefined;
}
/** JSON text, because an exact integer would not survive the crossing. */
export type Answer = { json: string } | { problem: string };

/** A document is listed and then imported from, usually on the same thread. */
let last: { text: string; document: JsonObject } | undefined;

export function answer({ text, operation, url }: Question): Answer {
  try {
    if (last?.text !== text) last = { text, document: readDocument(text) };
    const document = url === undefined ? last.document : servedFrom(last.document, url);
    const result = operation === undefined ? surveyOperations(document) : draftOperation(document, operation);
    return { json: JSON.stringify(result) };
  } catch (error) {
    if (error instanceof BridleError) return { problem: error.message };
    throw error;
  }
}
