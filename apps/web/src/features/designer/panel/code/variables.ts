import { isJsonObject, type Json, type JsonObject, variableNameFault } from '@bridle/flow';
import { freeName } from '../../../flow/draft/edits.ts';
import type { DataField } from '../data/fields.ts';
import { byName, filled, type Root } from '../data/readable.ts';

/** A code node's variables, with what they were in the last test run and what schemas say of them. */
export function variablesOf(given: Json | undefined, roots: readonly Root[]): DataField[] {
  const [values, outlines] = [byName(roots, 'value'), byName(roots, 'outline')];
  return Object.entries(isJsonObject(given) ? given : {}).map(([name, template]) => ({
    path: [name],
    value: filled(template, values),
    outline: filled(template, outlines),
  }));
}

/** The variable that holds what a reference names: one that there is, or else a new name after the field's. */
export function variableFor(reference: string, given: JsonObject): string {
  const held = Object.keys(given).find((name) => given[name] === `{{ ${reference} }}`);
  const field =
    reference
      .replace(/(\[\d+\])+$/, '')
      .split(/\.|\["/)
      .at(-1) ?? '';
  const word = field.replace(/[^\p{L}\d_]+(.?)/gu, (_gap, next: string) => next.toUpperCase());
  return held ?? freeName(variableNameFault(word) ? 'value' : word, (name) => Object.hasOwn(given, name));
}
