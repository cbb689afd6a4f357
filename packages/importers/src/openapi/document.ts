import { type BridleError, finalFailure, isJsonObject, type Json, type JsonObject, percentDecode } from '@bridle/flow';

const MAX_REFERENCE_HOPS = 50;

export function invalid(detail: string): BridleError {
  return finalFailure('invalid_openapi', detail);
}

// Documents in the wild break the specification in small ways. A field of the wrong type reads as empty.
export const objectOf = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});
export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const textOf = (value: Json | undefined): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value).toWellFormed() : '';

export const isSwagger = (document: JsonObject): boolean => document.swagger !== undefined;

/** What a `$ref` points at. Only the document itself is looked in. */
export function lookUp(document: JsonObject, reference: string): Json {
  if (!reference.startsWith('#')) {
    throw invalid(`The reference ${reference} points outside the document. Bundle the document into one file.`);
  }
  let target: Json = document;
  for (const spelled of reference.split('/').slice(1)) {
    const key = percentDecode(spelled).replaceAll('~1', '/').replaceAll('~0', '~');
    if (typeof target !== 'object' || target === null || !Object.hasOwn(target, key)) {
      throw invalid(`The reference ${reference} points at nothing.`);
    }
    target = (target as JsonObject)[key] as Json;
  }
  if (target === document) throw invalid(`The reference ${reference} is not a path such as #/components/schemas/Pet.`);
  return target;
}

/** An object with its `$ref` followed. Fields beside a `$ref` win. */
export function resolve(document: JsonObject, value: Json | undefined): JsonObject {
  let object = objectOf(value);
  for (let hops = 0; typeof object.$ref === 'string'; hops++) {
    if (hops === MAX_REFERENCE_HOPS) throw invalid(`The reference ${object.$ref} leads back to itself.`);
    const { $ref, ...beside } = object;
    object = { ...objectOf(lookUp(document, $ref as string)), ...beside };
  }
  return object;
}
