import { type Json, type JsonSchema, parseForeignJson, toBridleError } from '@bridle/flow';
import { checkValue } from '@bridle/flow/schema';

/** The data in a model's answer, or why there is none. Models often wrap JSON in a Markdown fence. */
export function structuredAnswer(text: string, schema: JsonSchema): { data: Json } | { fault: string } {
  try {
    const data = parseForeignJson(/^```(?:json)?(.*)```$/is.exec(text.trim())?.[1] ?? text, 'The answer');
    const fault = checkValue(schema, data, 'answer');
    return fault ? { fault } : { data };
  } catch (error) {
    return { fault: toBridleError(error).message };
  }
}
