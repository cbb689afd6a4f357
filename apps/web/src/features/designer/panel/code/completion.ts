import { codeGlobals } from '@bridle/flow/code';
import type { Completion } from '@codemirror/autocomplete';
import { type DataField, fieldAt, glimpseOf, isList, stepsInside } from '../data/fields.ts';
import { CHAIN, fieldOf } from './infer.ts';

/** How far back the code is searched, so that typing in a long one stays quick. */
const SEARCHED_CHARACTERS = 8000;
const OFFERED_FIELDS = 500;

const word = /[\p{L}_$][\p{L}\d_$]*$/u;
const isWord = (name: string): boolean => word.exec(name)?.[0] === name;
const chainBeforeDot = new RegExp(`(${CHAIN})\\s*(\\??\\.)$`, 'u');

/** The globals that are not the browser's. */
const ownMembers = new Map([
  ['crypto', 'createHash createHmac getRandomValues randomBytes randomUUID subtle'],
  ['Buffer', 'alloc byteLength concat from isBuffer'],
  ['Decimal', 'sum'],
  ['console', 'error log warn'],
]);

const namesIn = (holder: object): string[] =>
  Object.getOwnPropertyNames(holder).filter((name) => !['constructor', 'prototype', 'name'].includes(name));

function membersOfGlobal(name: string): string[] {
  const shared: unknown = codeGlobals.includes(name) ? Reflect.get(globalThis, name) : undefined;
  return ownMembers.get(name)?.split(' ') ?? (shared ? namesIn(shared as object) : []);
}

function membersOf(field: DataField, dot: string): Completion[] {
  const { value } = field;
  const sample = isList(field) ? [] : typeof value === 'string' || typeof value === 'number' ? value : undefined;
  if (sample !== undefined) return namesIn(Object.getPrototypeOf(sample)).map((label) => ({ label }));
  return stepsInside(field)
    .slice(0, OFFERED_FIELDS)
    .map((step): Completion => {
      const label = String(step);
      const completion = { label, detail: glimpseOf(fieldAt(field, step).value) };
      const insert = `[${JSON.stringify(label)}]`;
      if (isWord(label)) return completion;
      return {
        ...completion,
        // A bracket takes the place of a plain dot.
        apply: (view, _completion, from, to) => {
          const start = dot === '.' ? from - 1 : from;
          view.dispatch({ changes: { from: start, to, insert }, selection: { anchor: start + insert.length } });
        },
      };
    });
}

/** What can stand where `text` ends, and how many characters of it are typed already. */
export function completionsAfter(text: string, variables: DataField[]): { typed: number; options: Completion[] } {
  const [typed = ''] = word.exec(text.slice(-200)) ?? [];
  const before = text.slice(-SEARCHED_CHARACTERS, text.length - typed.length);
  const [, chain, dot = '.'] = chainBeforeDot.exec(before.slice(-500)) ?? [];
  if (chain) {
    const field = fieldOf(chain, before, variables);
    return {
      typed: typed.length,
      options: field ? membersOf(field, dot) : membersOfGlobal(chain).map((label) => ({ label })),
    };
  }
  const own = variables.map(({ path, value }) => ({ label: String(path[0]), detail: glimpseOf(value), boost: 50 }));
  const isMember = /(?<!\.\.)\.$/.test(before);
  return {
    typed: typed.length,
    options: isMember ? [] : [...own, ...codeGlobals.map((label) => ({ label, boost: -50 }))],
  };
}
