import { type Json, type JsonSchema, parseForeignJson, toBridleError } from '@bridle/flow';
import { checkValue, dropOptionalNulls } from '@bridle/flow/schema';

const FENCE = '```';

/** An answer's JSON, as text and as data, or why there is none. */
export type StructuredAnswer = { text: string; data: Json } | { fault: string };

function read(text: string, schema: JsonSchema): StructuredAnswer {
  const data = parseForeignJson(text, 'The answer');
  dropOptionalNulls(schema, data);
  const fault = checkValue(schema, data, 'answer');
  return fault ? { fault } : { text, data };
}

/** What lies between the first fence and the last. With two blocks that is no JSON, and the model is asked again. */
function fencedIn(text: string): string | undefined {
  const [start, end] = [text.indexOf(FENCE) + FENCE.length, text.lastIndexOf(FENCE)];
  return end < start
    ? undefined
    : text
        .slice(start, end)
        .replace(/^[ \t]*json[c5]?(?=\s|[[{])/i, '')
        .trim();
}

/** Reads a model's answer. Models often wrap their JSON in a Markdown fence, and add a sentence. */
export function structuredAnswer(text: string, schema: JsonSchema): StructuredAnswer {
  let fault = '';
  // The whole text comes first, since a string in JSON may hold a fence.
  for (const json of [text, fencedIn(text) ?? []].flat()) {
    try {
      return read(json, schema);
    } catch (error) {
      fault = toBridleError(error).message;
    }
  }
  return { fault };
}
