import { asText, isJsonObject, type Json } from '../json/json.ts';

/** The fields in which an output may hold its answer, the first that is text. */
export const answerFields = ['answer', 'text', 'reply', 'message'] as const;

/**
 * The text that an output means as its answer: the output if it is text, a number or a boolean; else the first of its
 * `answerFields` that is text. Never another field, nor the JSON of a structure, which may hold an error's details or
 * what tools returned. It is all that a website's visitor is shown.
 */
export function statedAnswer(output: Json): string | undefined {
  if (output === null || Array.isArray(output)) return undefined;
  if (!isJsonObject(output)) return asText(output);
  return answerFields.map((field) => output[field]).find((value) => typeof value === 'string');
}

/** For a caller who may read the whole output anyway: its `statedAnswer`, or else its only field, if that is text. */
export function answerText(output: Json): string | undefined {
  const values = isJsonObject(output) ? Object.values(output) : [];
  return statedAnswer(output) ?? (values.length === 1 && typeof values[0] === 'string' ? values[0] : undefined);
}
