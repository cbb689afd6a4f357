import { type Json, type JsonObject, type Part, percentEncode, type Slot } from '@bridle/flow';
import { transportHeaders } from '@bridle/tools/http';
import { convertSchema, partsOf } from './convert-schema.ts';
import { isSwagger, listOf, objectOf, resolve, textOf } from './document.ts';
import type { Draft } from './draft.ts';
import type { Input } from './guess-class.ts';
import { placeKey } from './operations.ts';
import { fieldInputs, headerName, pairsOf, styleOf } from './pairs.ts';
import { notedProse } from './prose.ts';
import { allowsType, withoutNull } from './schema-fields.ts';
import { firstOf } from './schema-keywords.ts';

function exampleOf(document: JsonObject, declared: JsonObject, schema: Json | undefined): Json | undefined {
  const [named] = Object.values(objectOf(declared.examples));
  const parts = partsOf(document, [schema]);
  const own = declared.example ?? declared['x-example'] ?? objectOf(named).value;
  return own ?? firstOf(parts, 'example') ?? listOf(firstOf(parts, 'examples'))[0];
}

/** A declared parameter with its schema converted. In Swagger the parameter is its own schema. */
export function inputOf(draft: Draft, declared: JsonObject, place: Input['in']): Input {
  const [media] = Object.values(objectOf(declared.content));
  const source = declared.schema ?? (media ? resolve(draft.document, media).schema : declared);
  const name = textOf(declared.name);
  const schema = convertSchema(draft, source, name);
  const description = notedProse(declared.description, 1000, name, draft.notes);
  if (declared.allowReserved === true)
    draft.notes.add(`${name} is always percent-encoded, although it has “allowReserved”.`);
  return {
    in: place,
    name,
    schema: { ...withoutNull(schema), ...(description && { description }) },
    required: place === 'path' || declared.required === true,
    example: exampleOf(draft.document, declared, source),
  };
}

const isJsonEncoded = (declared: JsonObject): boolean => /json/.test(Object.keys(objectOf(declared.content)).join());

/** The value of a path, header or cookie parameter. `between` parts a list's items or an object's fields. */
export function valueParts(draft: Draft, declared: JsonObject, input: Input, as: Slot['as'], between?: string): Part[] {
  if (isJsonEncoded(declared)) return [{ parameter: draft.add(input), as: ['json', ...as] }];
  const style = styleOf(declared, isSwagger(draft.document));
  const separator = between ?? (input.in === 'path' ? encodeURI(style.separator) : style.separator);
  if (!allowsType(input.schema, 'object')) {
    return [{ parameter: draft.add(input), as, ...(allowsType(input.schema, 'array') && { separator }) }];
  }
  draft.noteUnnamedFields(input);
  const items = fieldInputs(input, (key) => `${input.name}.${key}`).map((field): Part[] => [
    `${percentEncode(field.key)}${style.explode ? '=' : ','}`,
    { parameter: draft.add(field), as },
  ]);
  if (items.length === 0) draft.leaveOut(input, `is an object with no named fields, which a ${input.in} cannot carry`);
  return [{ join: separator, items }];
}

/** Adds a query, header or cookie parameter, unless a security scheme or the connection fills it. */
export function addParameter(draft: Draft, declared: JsonObject): void {
  const place = declared.in;
  const name = textOf(declared.name);
  if (place === 'path' || (isSwagger(draft.document) && (place === 'body' || place === 'formData'))) return;
  if (place !== 'query' && place !== 'header' && place !== 'cookie') {
    const where =
      place === undefined
        ? 'does not say where it goes'
        : `is “in: ${textOf(place)}”, which this version of OpenAPI does not have`;
    draft.leaveOut({ name: name || 'A parameter with no name', required: declared.required === true }, where);
    return;
  }
  if (draft.taken.has(placeKey(place, name)) || (place === 'header' && transportHeaders.has(name.toLowerCase()))) {
    draft.notes.add(`The ${place} parameter ${name} is left out: the address, the sign-in or Bridle itself sets it.`);
    return;
  }
  const input = inputOf(draft, declared, place);
  if (place === 'query' ? name === '' : !headerName.test(name)) {
    draft.leaveOut({ ...input, name: `“${name}”` }, `is not a valid name for a ${place} parameter`);
  } else if (place === 'header') {
    draft.headers.push({ name, value: valueParts(draft, declared, input, []) });
  } else if (place === 'cookie') {
    const repeated = styleOf(declared, false).explode ? `; ${name}=` : undefined;
    draft.cookies.push([
      `${name}=`,
      ...valueParts(draft, declared, input, isJsonEncoded(declared) ? ['url'] : ['cookie'], repeated),
    ]);
  } else if (isJsonEncoded(declared)) {
    draft.query.push([`${percentEncode(name)}=`, ...valueParts(draft, declared, input, ['url'])]);
  } else {
    draft.query.push(...pairsOf(draft, input, styleOf(declared, isSwagger(draft.document))));
  }
}
