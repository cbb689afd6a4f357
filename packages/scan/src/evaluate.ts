import { isJsonObject, type Json, type Reference } from '@bridle/flow';
import { type Piece, piecesOf } from './pieces.ts';
import { either, listOf, mixed, narrowed, objectOf, trusted, type Value } from './value.ts';

/** What a node's templates find under a name. */
export type Read = (reference: Reference) => Value;

/** Stands for data in an outline. */
export const GAP = '\uE000';

const numberFilters = new Set(
  'size plus minus times divided_by modulo round ceil floor abs sum money format_number parse_number sha256 date'.split(
    ' ',
  ),
);
const keepingFilters = new Set(['raw', 'default']);

export function evaluatePiece(piece: Piece, read: Read): Value {
  if (typeof piece === 'string') return { constant: piece };
  if ('branches' in piece) return either(piece.branches.map((branch) => evaluatePieces(branch, read)));
  const values = piece.references.map(read);
  if (piece.filters?.every((name) => keepingFilters.has(name))) return either(values);
  return numberFilters.has(piece.filters?.at(-1) ?? '') ? narrowed(mixed(values)) : mixed(values);
}

/** The text that some values make, with a gap for each that is not known. */
export function outlineOf(values: readonly Value[]): string {
  return values.map(({ constant }) => constant?.replaceAll(GAP, '') ?? GAP).join('');
}

/** The outline of a URL's scheme and host, and the values that fill its gaps. */
export function authorityOf(values: readonly Value[]): { outline: string; gaps: Value[] } {
  const [outline = ''] = /^(?:[^/?#:]*:\/*)?[^/?#]*/.exec(outlineOf(values)) ?? [];
  const gaps = values.filter(({ constant }) => constant === undefined).slice(0, outline.split(GAP).length - 1);
  const [first] = values;
  return { outline, gaps: first?.untrusted && first.hasFixedHost ? [] : gaps };
}

function evaluatePieces(pieces: Piece[], read: Read): Value {
  const values = pieces.map((piece) => evaluatePiece(piece, read));
  if (values.length === 1) return values[0] as Value;
  const { outline, gaps } = authorityOf(values);
  // Text with no scheme could be put after one, or be a path.
  const hasFixedHost = !mixed(gaps).untrusted && (outline.includes('://') || outline.startsWith(GAP));
  return { ...mixed(values), hasFixedHost };
}

/** What a JSON tree with templates in its strings comes to. */
export function evaluate(source: Json | undefined, read: Read): Value {
  if (typeof source === 'string') return evaluatePieces(piecesOf(source), read);
  if (Array.isArray(source)) return listOf(either(source.map((item) => evaluate(item, read))), source.length);
  if (!isJsonObject(source)) return trusted;
  return objectOf(Object.entries(source).map(([key, field]) => [key, evaluate(field, read)]));
}
