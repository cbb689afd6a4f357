import { asText, isFileSchema, type Json, type JsonSchema, parseForeignJson, plainName } from '@bridle/flow';

/** A schema's type, or the first besides null if it has several. Empty when it has none. */
export function typeOf(schema: JsonSchema): string {
  return isFileSchema(schema) ? 'file' : asText([schema.type].flat().find((each) => each !== 'null'));
}

/** What typed text means as a value of this schema: itself for a string, and JSON for any other type. */
export function valueOfText(text: string, schema: JsonSchema, subject: string): Json {
  const type = typeOf(schema);
  if (type === 'string') return text;
  try {
    return parseForeignJson(text, subject);
  } catch (error) {
    if (type === '') return text;
    if (type === 'array' || type === 'object') throw error;
    throw new Error(`${subject} must be ${type === 'boolean' ? 'true or false' : 'a number'}.`);
  }
}

/** Text as the name of an argument or a customer's field. */
export function nameOfText(text: string): string {
  const { data, error } = plainName.safeParse(text.trim());
  if (error) throw new Error(`${error.issues[0]?.message}, and does not start with a digit.`);
  return data;
}
