import type { ApiParameter } from '../../reviewed/api-parameter.ts';
import type { Group, Part, RequestPattern, Slot } from './request-pattern.ts';

/** A named piece of a request: a header, a cookie, a pair of a query or a form, or a member of a JSON object. */
export interface RequestField {
  key: string;
  /** Its name and value, or a header's value. */
  parts: Part[];
  /** The list that holds it, and its entry there. */
  list: (Part[] | RequestPattern['headers'][number])[];
  entry: RequestField['list'][number];
  syntax: 'header' | 'multipart' | 'cookie' | 'pair' | 'json';
  parent: RequestField | undefined;
}

export const isGroup = (part: Part | undefined): part is Group => typeof part === 'object' && 'items' in part;

/** How a key is found at the start of an item. The group is the key as it is written. */
export const keyPatterns = { json: /^\s*("(?:[^"\\]|\\.)*")\s*:/d, pair: /^([^=]*)=/d, cookie: /^\s*([^=]*)=/d };

export function slotsIn(parts: Part[]): Slot[] {
  return parts.flatMap((part) => {
    if (typeof part === 'string') return [];
    return 'parameter' in part ? [part] : slotsIn('items' in part ? part.items.flat() : part.base64);
  });
}

/** Every slot of a request. */
export function requestSlots({ url, headers, body = [], multipart = [] }: RequestPattern): Slot[] {
  return slotsIn([...url, ...[...headers, ...multipart].flatMap(({ value }) => value), ...body]);
}

/** The texts before an item's first slot or group. */
export function leadOf(item: Part[]): string[] {
  const end = item.findIndex((part) => typeof part !== 'string');
  return item.slice(0, end < 0 ? undefined : end) as string[];
}

function keyOf(item: Part[], syntax: keyof typeof keyPatterns): string | undefined {
  const written = keyPatterns[syntax].exec(leadOf(item).join(''))?.[1];
  if (written === undefined) return slotsIn(item.slice(0, 1))[0]?.pairs;
  if (syntax === 'cookie') return written;
  return syntax === 'json' ? JSON.parse(written) : (new URLSearchParams(`k=${written}`).get('k') as string);
}

function fieldsIn(parts: Part[], parent?: RequestField): RequestField[] {
  return parts.filter(isGroup).flatMap(({ join, items }) => {
    const syntax = join === '&' ? 'pair' : join.startsWith(';') ? 'cookie' : 'json';
    return items.flatMap((item) => {
      const key = keyOf(item, syntax);
      if (key === undefined) return fieldsIn(item, parent);
      const field: RequestField = { key, parts: item, list: items, entry: item, syntax, parent };
      return [field, ...fieldsIn(item, field)];
    });
  });
}

/** Every field of a request, each before those inside it. They hold the request's own lists, not copies. */
export function requestFields({ url, headers, body = [], multipart = [] }: RequestPattern): RequestField[] {
  const named = (list: RequestPattern['headers'], syntax: RequestField['syntax']): RequestField[] =>
    list.flatMap((entry) => {
      const field: RequestField = { key: entry.name, parts: entry.value, list, entry, syntax, parent: undefined };
      return [field, ...fieldsIn(entry.value, field)];
    });
  return [...fieldsIn(url), ...named(headers, 'header'), ...fieldsIn(body), ...named(multipart, 'multipart')];
}

/** The field that each parameter is named after, by its id. A piece of the path, of a list or of a text has none. */
export function ownFields(request: RequestPattern, parameters: readonly ApiParameter[]): Map<string, RequestField> {
  const byId = new Map(parameters.map((parameter) => [parameter.id, parameter]));
  const own = new Map<string, RequestField>();
  for (const field of requestFields(request)) {
    for (const { parameter: id } of slotsIn(field.parts)) {
      const { name, in: place } = byId.get(id) as ApiParameter;
      const isNamedSo = name === field.key || (field.syntax === 'json' && name.endsWith(`.${field.key}`));
      if (isNamedSo || field.key === `${name}[]` || place === 'auth') own.set(id, field);
    }
  }
  return own;
}
