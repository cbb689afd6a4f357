import { asText, isJsonObject, type Json } from '@bridle/flow';
import { listOf, objectOf, trusted, type Value } from './value.ts';

/** What the scan knows of variables: all that they hold, as if the flow's author had typed it. */
export function knownValue(json: Json): Value {
  if (Array.isArray(json)) return listOf(trusted, json.length);
  if (!isJsonObject(json)) return { constant: asText(json) };
  return objectOf(Object.entries(json).map(([key, field]) => [key, knownValue(field)]));
}
