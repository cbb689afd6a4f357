import type { JsonSchema, Slot } from '@bridle/flow';
import { fileGuess } from '../anatomy/classify.ts';
import { isBinaryType } from '../binary-types.ts';
import { listOf, objectOf, textOf } from './document.ts';
import type { Draft } from './draft.ts';
import type { Input } from './guess-class.ts';
import { itemsOf } from './schema-fields.ts';

/** Whether a converted schema is a file's, or a list's of them. In 3.1, a part may have only its media type to say so. */
export function isFile(schema: JsonSchema, partType: string = ''): boolean {
  if (schema.format === 'binary') return true;
  const inner = [...listOf(schema.anyOf).map(objectOf), ...(schema.items ? itemsOf(schema) : [])];
  if (inner.length > 0) return inner.some((each) => isFile(each, partType));
  return (schema.type ?? 'string') === 'string' && !schema.format && isBinaryType(partType);
}

/** Adds the parameter for an upload. `types` are the media types that the document asks for. */
export function addFile(draft: Draft, input: Input, types: string): Slot {
  const { description, minItems, maxItems } = input.schema;
  const file = { type: 'object', format: 'file' };
  const bounds = { ...(minItems !== undefined && { minItems }), ...(maxItems !== undefined && { maxItems }) };
  const schema = itemsOf(input.schema).length > 0 ? { type: 'array', items: file, ...bounds } : file;
  const wanted = /^$|octet-stream|\*\/\*/i.test(types) ? '' : `Its type: ${types}.`;
  const described = { ...schema, description: `${textOf(description)} ${wanted}`.trim() };
  return { parameter: draft.add({ ...input, schema: described, example: undefined }, fileGuess), as: [] };
}
