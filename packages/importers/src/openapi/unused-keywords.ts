import type { JsonObject } from '@bridle/flow';

const words = (text: string): string[] => text.trim().split(/\s+/);

const carriedOver = words(`
  $ref allOf anyOf oneOf type nullable format enum const default description pattern multipleOf minimum maximum
  exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems uniqueItems minProperties maxProperties items
  prefixItems properties required additionalProperties unevaluatedProperties readOnly contentMediaType`);
/** They say nothing of which values are valid. */
const annotations = words(`
  $schema $id $anchor $comment $defs definitions title summary example examples externalDocs deprecated writeOnly xml
  discriminator contentEncoding`);
/** In Swagger a parameter is its own schema. */
const ofParameter = words('name in collectionFormat allowEmptyValue allowReserved style explode content');
const known = new Set([...carriedOver, ...annotations, ...ofParameter]);

/** The keywords of a schema that a call is not checked against: those of JSON Schema that we lack, and misspelt ones. */
export function unusedKeywords(parts: JsonObject[]): string[] {
  return [...new Set(parts.flatMap(Object.keys))].filter((keyword) => !known.has(keyword) && !keyword.startsWith('x-'));
}
