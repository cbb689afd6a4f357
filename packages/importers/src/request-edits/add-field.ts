import { randomUUID } from 'node:crypto';
import type { AddedField } from '@bridle/api';
import {
  type ApiTool,
  fillRequest,
  type Group,
  importedText,
  isGroup,
  limits,
  orUndefined,
  type Part,
  percentEncode,
  type RequestPattern,
  requestFields,
  requestSlots,
  slotsIn,
} from '@bridle/flow';
import { anatomy } from '../anatomy/anatomy.ts';
import { argumentNames } from '../anatomy/argument-names.ts';
import type { PastedRequest } from '../curl/pasted-request.ts';
import { checkFieldName, refuse } from './field-names.ts';

/** Takes apart a request that holds only the new field, and gives its pattern. Its parameters join the tool's. */
type Read = (alone: Partial<PastedRequest>) => RequestPattern;

/** Never called: it only gives a query something to follow. */
const STAND_IN = 'https://example.com/';
const pairOf = ({ name, value }: AddedField): string => `${percentEncode(name)}=${percentEncode(value)}`;
const itemsOf = (parts: Part[] = []): Part[][] => parts.find(isGroup)?.items ?? [];

function addHeader({ request }: ApiTool, { name, value }: AddedField, read: Read): void {
  // A header with no parameter, such as a document's Accept, has no row to be changed in. The new one replaces it.
  const kept = request.headers.filter(
    (header) => header.name.toLowerCase() !== name.toLowerCase() || slotsIn(header.value).length > 0,
  );
  const cookies = /^cookie$/i.test(name) && kept.find((header) => /^cookie$/i.test(header.name))?.value.find(isGroup);
  checkFieldName(name, 'header', cookies ? [] : kept.map((header) => header.name));
  if (/[\r\n]/.test(value)) refuse('A header’s value cannot hold a line break.');
  const { headers } = read({ headers: [{ name, value: value.trim() }] });
  if (cookies) cookies.items.push(...itemsOf(headers[0]?.value));
  else request.headers = [...kept, ...headers];
}

function addToQuery({ request: { url } }: ApiTool, field: AddedField, read: Read): void {
  const items = itemsOf(read({ url: `${STAND_IN}?${pairOf(field)}` }).url);
  const query = url.filter(isGroup).find(({ before }) => before === '?');
  if (query) query.items.push(...items);
  else url.push({ before: '?', join: '&', items });
}

/** The members of the JSON object that these parts write, as either importer lays one out. */
function membersOf(parts: Part[]): Group | undefined {
  const [group, ...others] = parts.filter(isGroup);
  if (!group || others.length > 0) return undefined;
  if (group.join === '' && group.items[0]?.[0] === '{') return group.items[1]?.find(isGroup);
  const lead = group.before ?? parts[parts.indexOf(group) - 1];
  return group.join === ',' && typeof lead === 'string' && lead.endsWith('{') ? group : undefined;
}

function asJson(text: string): string {
  return orUndefined(() => JSON.parse(text)) === undefined ? JSON.stringify(text) : text;
}

function addMember(request: RequestPattern, root: Group, { name, value }: AddedField, read: Read): void {
  const path = name.split('.');
  if (path.includes('') || /\[\d*\]/.test(name))
    refuse('Name a field, or a path to one such as address.city. A field cannot be added inside a list.');
  const body = path.reduceRight((inner, key) => `{${JSON.stringify(key)}:${inner}}`, asJson(value));
  const fields = requestFields(request);
  let [members, added] = [root, membersOf(read({ body }).body ?? []) as Group];
  for (const [index, key] of path.entries()) {
    const present = fields.find((field) => field.list === members.items && field.key === key);
    if (!present) break;
    const inner = index < path.length - 1 && membersOf(present.parts);
    const taken = path.slice(0, index + 1).join('.');
    members = inner || refuse(`The request has ${taken} already. Change that one, or remove it first.`);
    added = membersOf(added.items[0] as Part[]) as Group;
  }
  members.join = ',';
  members.items.push(...added.items);
}

/** Gives a request that has no body, or only `{}`, one to add fields to. */
function openBody(tool: ApiTool): void {
  const { request } = tool;
  const { headers, body = '' } = fillRequest(tool, { slot: importedText, base64: String });
  const [whole, ...others] = slotsIn(request.body ?? []).map(({ parameter }) => parameter);
  const isBlank = whole ? others.length === 0 && /^\s*\{\s*\}\s*$/.test(body) : body === '';
  if (!isBlank || request.body?.some(isGroup)) return;
  if (/^(?:GET|HEAD)$/.test(request.method)) refuse(`A ${request.method} has no body. Add it to the query instead.`);
  const type = headers.find(({ name }) => /^content-type$/i.test(name))?.value;
  const isForm = !whole && /urlencoded/i.test(type ?? '');
  request.body = isForm ? [{ join: '&', items: [] }] : ['{', { join: ',', items: [] }, '}'];
  if (type === undefined) request.headers.push({ name: 'Content-Type', value: ['application/json'] });
  tool.parameters = tool.parameters.filter(({ id }) => id !== whole);
}

function addToBody(tool: ApiTool, field: AddedField, read: Read): void {
  const { request } = tool;
  if (request.multipart) {
    request.multipart.push(...(read({ multipart: [{ name: field.name, value: field.value }] }).multipart ?? []));
    return;
  }
  openBody(tool);
  const form = request.body?.filter(isGroup).find(({ join }) => join === '&');
  const members = membersOf(request.body ?? []);
  if (form) form.items.push(...itemsOf(read({ body: pairOf(field) }).body));
  else if (members) addMember(request, members, field, read);
  else refuse('The body is neither a JSON object with fields nor a form. To change it, paste the request again.');
}

const adders = { header: addHeader, query: addToQuery, body: addToBody };

/**
 * Adds a field to a copy of a tool, classified just as a pasted one is. Gives the values that must go to the vault, by
 * parameter id.
 */
export function addField(tool: ApiTool, field: AddedField): Record<string, string> {
  const { method } = tool.request;
  const secrets: Record<string, string> = {};
  const argumentFor = argumentNames(tool.parameters.map(({ argument }) => argument));
  adders[field.in](tool, field, (alone) => {
    const blank = { method, url: STAND_IN, headers: [], followRedirects: false, variables: [], notes: [] };
    const found = anatomy({ ...blank, ...alone });
    const { request, parameters, idempotent } = found.tool;
    // No id is used twice, so that a removed parameter is never taken for a later one.
    const suffix = `_${randomUUID().slice(0, 8)}`;
    for (const slot of requestSlots(request)) slot.parameter += suffix;
    for (const parameter of parameters.filter((each) => each.in !== 'host'))
      tool.parameters.push({ ...parameter, id: parameter.id + suffix, argument: argumentFor(parameter.argument) });
    for (const [id, value] of Object.entries(found.secrets)) secrets[id + suffix] = value;
    tool.idempotent ||= idempotent;
    return request;
  });
  if (tool.parameters.length > limits.importedParameters)
    refuse(`A request has at most ${limits.importedParameters} parameters.`);
  return secrets;
}
