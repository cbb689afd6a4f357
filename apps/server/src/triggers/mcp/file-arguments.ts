import type { NewFile } from '@bridle/files';
import {
  BridleError,
  isFile,
  isFileSchema,
  type Json,
  type JsonObject,
  type JsonSchema,
  mapChildren,
  mapFilePlaces,
} from '@bridle/flow';
import type { Uploads } from '../../platform/files/uploads.ts';

const fields = {
  name: { type: 'string', description: 'The file’s name, with its extension.' },
  type: { type: 'string', description: 'Its media type, if known.' },
  text: { type: 'string', description: 'Its content, if that is text.' },
  base64: { type: 'string', description: 'Or else its bytes, in base64.' },
};
const HOW = 'A file: its name, and its text or base64. Or pass on, unchanged, one that an earlier result gave.';

/** MCP has no files in arguments, so each is written out there. */
export function withInlineFiles(schema: Json): Json {
  if (!isFileSchema(schema)) return mapChildren(schema, withInlineFiles);
  const { format: _, description, ...rest } = schema as JsonSchema;
  return { ...rest, description: description ? `${description} ${HOW}` : HOW, properties: fields, required: ['name'] };
}

function newFile({ name, type, text, base64 }: JsonObject): NewFile {
  const about = { name: typeof name === 'string' ? name : '', type: typeof type === 'string' ? type : '' };
  const refuse = (why: string): never => {
    throw new BridleError('invalid_input', `The file "${about.name.slice(0, 100)}" ${why}.`);
  };
  if (typeof text === 'string' && !base64) return { ...about, content: Buffer.from(text) };
  if (typeof base64 !== 'string' || text) return refuse('needs either its text or its base64, and not both');
  // Node would skip what does not belong, and so store other bytes than were meant.
  const digits = base64.replace(/^data:[^,]{0,200};base64,|\s+/g, '').replace(/={1,2}$/, '');
  if (/[^\w+/-]/.test(digits) || digits.length % 4 === 1) refuse('has base64 that is not valid');
  return { ...about, content: Buffer.from(digits, 'base64') };
}

/** An input in which the files that were written out are stored. */
export async function storeInlineFiles(schema: JsonSchema, input: Json, uploads: Uploads): Promise<Json> {
  const written: JsonObject[] = [];
  mapFilePlaces(schema, input, (given) => {
    if (typeof given !== 'string' && !isFile(given) && ('text' in given || 'base64' in given)) written.push(given);
    return undefined;
  });
  if (written.length === 0) return input;
  const stored = new Map<Json, Json>();
  for (const given of written) stored.set(given, await uploads.save(newFile(given)));
  return mapFilePlaces(schema, input, (given) => stored.get(given));
}
