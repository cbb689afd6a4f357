import type { SlotEncoding } from '@bridle/flow';
import type { Stretch } from '../stretch.ts';
import { Span } from './span.ts';

/** How something that was found is written in the text. */
export interface Written {
  /** The escapes that it is under, innermost first. */
  as: SlotEncoding[];
  /** Its stretch is then the whole of the base64. */
  isInBase64: boolean;
}

const escapes: SlotEncoding[] = ['json-string', 'xml', 'url'];
/** Enough for a URL in a URL in a form. */
const ROUNDS = 4;
const BASE64_DEPTH = 3;
const base64Run = /[\w+/-]{8,}={0,2}/g;
const readableRun = /[\s[^\p{Cc}\ufffd]]{6,}/gv;

/** The text as it is written, and after each layer of escapes is taken off. */
function* layers(text: string): Generator<Span> {
  let span = new Span(text);
  yield span;
  for (let round = 0; round < ROUNDS && /[\\&%+]/.test(span.text); round++) {
    for (const encoding of escapes) {
      const next = span.decode(encoding);
      if (next.text === span.text) continue;
      span = next;
      yield span;
    }
  }
}

/** Those of a layer's escapes that lie between `written` and `meant`. */
function escapesOf(written: string, meant: string, { as }: Span): SlotEncoding[] {
  return as.reduceRight((span, encoding) => {
    const next = span.text === meant ? span : span.decode(encoding);
    return next.text === span.text ? span : next;
  }, new Span(written)).as;
}

/** What a run of base64 says. A word may be stuck to its front, so it is read from each of the four possible starts. */
function readable(run: string): string {
  const texts = [0, 1, 2, 3].flatMap(
    (skip) => Buffer.from(run.slice(skip), 'base64').toString().match(readableRun) ?? [],
  );
  return texts.join('\n');
}

/**
 * What `find` finds in a text or in anything that it encodes: under percent-encoding, JSON's escapes and HTML's
 * entities, and in base64, such as a JWT's payload. The stretches are in the text as written, in order and apart.
 */
export function findDecoded<Found extends Stretch>(
  text: string,
  find: (text: string) => Iterable<Found>,
  depth = BASE64_DEPTH,
): (Found & Written)[] {
  const all: (Found & Written)[] = [];
  const plainRuns = new Set<string>();
  for (const layer of layers(text)) {
    const add = (found: Found, { start, end }: Stretch, isInBase64: boolean): void => {
      const from = layer.slice(0, start).pasted.length;
      const { pasted, text: meant } = layer.slice(start, end);
      all.push({ ...found, start: from, end: from + pasted.length, as: escapesOf(pasted, meant, layer), isInBase64 });
    };
    for (const found of find(layer.text)) add(found, found, false);
    for (const { 0: run, index } of depth > 0 ? layer.text.matchAll(base64Run) : []) {
      const inside = plainRuns.has(run) ? '' : readable(run);
      const [found] = inside ? findDecoded(inside, find, depth - 1) : [];
      if (found) add(found, { start: index, end: index + run.length }, true);
      else plainRuns.add(run);
    }
  }
  const apart: typeof all = [];
  for (const found of all.sort((one, other) => one.start - other.start || other.end - one.end)) {
    const last = apart.at(-1);
    if (!last || found.start >= last.end) apart.push(found);
    // Read too early, an escape's own letters pass for the front of base64.
    else if (found.end > last.end && found.isInBase64) last.end = found.end;
  }
  return apart;
}
