import { isJsonObject, type Json, type Step } from '@bridle/flow';

const MOST_PATHS = 50;

function* leafPaths(value: Json | undefined, path: string[]): Generator<string[]> {
  if (!isJsonObject(value)) yield path;
  else for (const name of Object.keys(value)) yield* leafPaths(value[name], [...path, name]);
}

/** Where in a call's arguments the values are that a model chose. Undefined if no model asked for the call. */
export function filledPaths(step: Step | undefined): string[][] | undefined {
  return isJsonObject(step?.asked) ? leafPaths(step.asked, []).take(MOST_PATHS).toArray() : undefined;
}
