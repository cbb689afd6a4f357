import { isContainer, isFile, type Json, type Reference } from '@bridle/flow';

/** What a path leads to, as far as its keys are written out. `first` and `last` leave it at the list, and a file's fields at the file. */
export function valueUnder(value: Json | undefined, [key, ...rest]: readonly Reference[number][]): Json | undefined {
  if (key === undefined || key === null || !isContainer(value) || isFile(value)) return value;
  if (!Array.isArray(value)) return valueUnder(value[key], rest);
  return Number.isInteger(Number(key)) ? valueUnder(value.at(Number(key)), rest) : value;
}
