import { isJsonObject } from '@bridle/flow';

/** A 32-bit FNV-1a hash. It tells findings apart, and guards nothing against their own author. */
export function hash(text: string, seed: number = 0x811c9dc5): number {
  let state = seed;
  for (let index = 0; index < text.length; index++) state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
  return state >>> 0;
}

function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (typeof value === 'bigint') return value.toString(36);
  if (!isJsonObject(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return `{${keys.sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/** A short digest of some facts, whatever the order of their keys. */
export function fingerprintOf(facts: unknown): string {
  const text = canonical(facts);
  const first = hash(text);
  return [first, hash(text, first)].map((part) => part.toString(16).padStart(8, '0')).join('');
}
