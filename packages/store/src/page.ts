import { BridleError } from '@bridle/flow';
import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';

export interface PageRequest {
  cursor?: string;
  limit: number;
}

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** Reads a page of an ordered query, and one row more to learn whether another follows. */
export async function readPage<Schema, Table extends keyof Schema, Row, Item>(
  query: SelectQueryBuilder<Schema, Table, Row>,
  { limit }: PageRequest,
  cursor: keyof Row,
  toItem: (row: Row) => Item,
): Promise<Page<Item>> {
  const rows = (await query.limit(limit + 1).execute()) as Row[];
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(toItem), next: last ? String(last[cursor]) : null };
}

/** The number in a cursor, or nothing for the first page. */
export function cursorNumber(cursor: string | undefined): number | undefined {
  if (!cursor) return undefined;
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new BridleError('invalid_request', 'cursor: Pass the `next` of the page before, as it is.');
}

/** For looking up a version or a revision. One that PostgreSQL's `integer` cannot hold becomes one that no row has. */
export function asInteger(wanted: number): number {
  return (wanted | 0) === wanted ? wanted : -1;
}

export function iso(time: number): string {
  return new Date(time).toISOString();
}

export function isoOrNull(time: number | null): string | null {
  return time === null ? null : iso(time);
}

/** Whether a column or an expression holds this text, in any case. */
export function contains(column: string | RawBuilder<string>, text: string): RawBuilder<boolean> {
  const searched = typeof column === 'string' ? sql.ref(column) : column;
  return sql<boolean>`lower(${searched}) like lower(${`%${text.replace(/[\\%_]/g, '\\$&')}%`}) escape '\\'`;
}
