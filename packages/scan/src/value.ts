import type { Reference } from '@bridle/flow';
import { hash } from './fingerprint.ts';

const LONGEST_PATH = 50;

/** One way by which data came from its source, as a list that is read backwards. */
export interface Trail {
  node: string;
  before?: Trail;
  /** `isArgument` when it stands for what a calling flow hands in. */
  source: { node: string; name: string; isArgument?: boolean };
  /** A bit for each source that is mixed in, so that a new one changes a fingerprint at no cost in time. */
  sources: bigint;
  /** The turn, in the walk, of the newest of them. */
  newest: number;
  /** Of private data: a source that was not fetched for the run's customer, and so may hold anyone's. */
  unscoped?: Trail['source'];
}

/** What the scan knows of a value. With no trail, the flow's author decides it. */
export interface Value {
  untrusted?: Trail;
  /** Its untrusted part cannot hold a sentence: a number, a date, an id. */
  isNarrow?: boolean;
  private?: Trail;
  /** As a URL, its host is the author's, whatever follows. */
  hasFixedHost?: boolean;
  constant?: string;
  fields?: ReadonlyMap<string, Value>;
  /** Any other field, or a list's items. */
  rest?: Value;
  /** Set for a list: how long it can be. */
  mostItems?: number;
}

export const trusted: Value = {};

export function trailFrom(source: Trail['source'], turn: number): Trail {
  const sources = 1n << BigInt(hash(source.node + source.name) % 1021);
  return { node: source.node, source, sources, newest: turn };
}

export function extended(trail: Trail | undefined, node: string): Trail | undefined {
  return !trail || trail.node === node ? trail : { ...trail, node, before: trail };
}

/** The nodes along a trail and then these, each once. A very long one keeps its source and its end. */
export function pathOf(trail: Trail | undefined, ...ends: string[]): string[] {
  const backwards = ends.toReversed();
  for (let at = trail; at && backwards.length < LONGEST_PATH; at = at.before) backwards.push(at.node);
  if (trail) backwards.push(trail.source.node);
  const [last = ''] = backwards;
  return [...new Set(backwards.reverse().filter((node) => node !== last)), last];
}

/** The value once it has passed a node. */
export function through(value: Value, node: string): Value {
  return { ...value, untrusted: extended(value.untrusted, node), private: extended(value.private, node) };
}

function merged(trails: (Trail | undefined)[]): Trail | undefined {
  const present = trails.filter((trail) => trail !== undefined);
  const [first] = present;
  const sources = present.reduce((all, trail) => all | trail.sources, 0n);
  const newest = present.reduce((latest, trail) => Math.max(latest, trail.newest), 0);
  return first && { ...first, sources, newest, unscoped: present.find(({ unscoped }) => unscoped)?.unscoped };
}

/** A value that is made from all of these. */
export function mixed(values: readonly Value[]): Value {
  const texts = values.filter(({ untrusted, isNarrow }) => untrusted && !isNarrow);
  return {
    untrusted: merged([...texts, ...values].map(({ untrusted }) => untrusted)),
    isNarrow: texts.length === 0,
    private: merged(values.map((value) => value.private)),
  };
}

/** A value that is one of these. */
export function either(values: readonly Value[]): Value {
  if (values.length === 1) return values[0] as Value;
  return { ...mixed(values), hasFixedHost: values.every(({ untrusted, hasFixedHost }) => !untrusted || hasFixedHost) };
}

export function narrowed(value: Value): Value {
  return { ...mixed([value]), isNarrow: true };
}

export function objectOf(fields: Iterable<[string, Value]>, rest?: Value): Value {
  const known = new Map(fields);
  return { ...either([...known.values(), rest ?? trusted, trusted]), fields: known, rest };
}

export function listOf(item: Value, mostItems: number = Number.POSITIVE_INFINITY): Value {
  return { ...objectOf([['size', narrowed(item)]], item), mostItems };
}

/** The part of a value at a path. */
export function partOf(whole: Value, path: Reference): Value {
  return path.reduce((value: Value, key) => {
    const field = key === null ? undefined : value.fields?.get(String(key));
    const isAnyField = key === null && value.mostItems === undefined;
    return field ?? (isAnyField ? undefined : value.rest) ?? either([value, trusted]);
  }, whole);
}

/** The trail of untrusted text that could hold an instruction. */
export function textIn({ untrusted, isNarrow }: Value): Trail | undefined {
  return isNarrow ? undefined : untrusted;
}

/** Equal for two values that can do the same harm. */
export function kindOf(value: Value): string {
  const untrusted = value.untrusted ? `${textIn(value) ? 'text' : 'narrow'}${value.hasFixedHost ? ' path' : ''}` : '';
  return `${untrusted}${value.private ? ' private' : ''}${value.private?.unscoped ? ' unscoped' : ''}`;
}
