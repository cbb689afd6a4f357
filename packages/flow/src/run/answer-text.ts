import { asText, isJsonObject, type Json } from '../json/json.ts';

/** The fields in which an output may hold its answer, the first that is text. */
export const answerFields = ['answer', 'text', 'reply', 'message'] as const;

/**
 * What a person is shown of a run's output: the output if it is text, a number or a boolean; else the first of its
 * `answerFields` that is text; else its only field, if that is text. Undefined if it has none, and never the JSON of a
 * structure, which may hold what tools returned.
 */
export function answerText(output: Json): string | undefined {
  if (output === null || Array.isArray(output)) return undefined;
  if (!isJsonObject(output)) return asText(output);
  const named = answerFields.map((field) => output[field]).find((value) => typeof value === 'string');
  if (named !== undefined) return named;
  const values = Object.values(output);
  return values.length === 1 && typeof values[0] === 'string' ? values[0] : undefined;
}
