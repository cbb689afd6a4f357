import {
  type ApiTool,
  keyPatterns,
  leadOf,
  ownFields,
  percentEncode,
  type RequestField,
  requestFields,
  requestSlots,
  slotsIn,
} from '@bridle/flow';
import { checkFieldName, refuse } from './field-names.ts';

// These change the tool that they are given, so it must be a copy.

function fieldOf({ parameters }: ApiTool, own: Map<string, RequestField>, id: string, verb: string): RequestField {
  const { name } = parameters.find((each) => each.id === id) ?? refuse(`The draft has no parameter "${id}".`);
  const cause = `${name} is a piece of the address, a list or a longer text`;
  return own.get(id) ?? refuse(`${cause}. To ${verb} it, paste the request again.`);
}

/** Takes these parameters' fields out of the request, with whatever else those hold. */
export function removeFields(tool: ApiTool, ids: readonly string[]): void {
  const { request } = tool;
  const own = ownFields(request, tool.parameters);
  for (const field of new Set(ids.map((id) => fieldOf(tool, own, id, 'remove')))) removeField(field);
  const used = new Set(requestSlots(request).map(({ parameter }) => parameter));
  tool.parameters = tool.parameters.filter(({ id }) => used.has(id));
}

function removeField({ list, entry, parent }: RequestField): void {
  if (!list.includes(entry)) return;
  list.splice(list.indexOf(entry), 1);
  // An emptied object would have no row in the studio, and so could never be removed.
  if (parent && list.length === 0 && slotsIn(parent.parts).length === 0) removeField(parent);
}

function writeKey({ entry, syntax }: RequestField, key: string): void {
  if (!Array.isArray(entry)) {
    entry.name = key;
    return;
  }
  const lead = leadOf(entry);
  const text = lead.join('');
  const [start, end] = keyPatterns[syntax as keyof typeof keyPatterns].exec(text)?.indices?.[1] ?? [];
  const written = syntax === 'json' ? JSON.stringify(key) : syntax === 'pair' ? percentEncode(key) : key;
  if (start === undefined) Object.assign(entry[0] as object, { pairs: key });
  else entry.splice(0, lead.length, text.slice(0, start) + written + text.slice(end));
}

/** Sends a parameter's field under another name. What the model calls it stays, so no flow notices. */
export function renameField(tool: ApiTool, id: string, name: string): void {
  const own = ownFields(tool.request, tool.parameters);
  const field = fieldOf(tool, own, id, 'rename');
  const renamed = tool.parameters.filter((each) => own.get(each.id)?.entry === field.entry);
  const { name: before, in: place } = renamed.find((each) => each.id === id) as ApiTool['parameters'][number];
  if (place === 'auth') refuse('Basic authentication has no names to change.');
  const parent = field.syntax === 'json' ? before.slice(0, before.length - field.key.length) : '';
  if (!name.startsWith(parent) || (field.syntax === 'json' && name.slice(parent.length).includes('.')))
    refuse(`Only the last part of ${before} can be renamed. To move it, remove it and add it again.`);
  const key = name.slice(parent.length) + (field.key === `${before}[]` ? '[]' : '');
  const others = requestFields(tool.request).filter(({ list, entry }) => list === field.list && entry !== field.entry);
  checkFieldName(
    key,
    field.syntax,
    others.map((other) => other.key),
  );
  writeKey(field, key);
  for (const parameter of renamed) parameter.name = name;
}
