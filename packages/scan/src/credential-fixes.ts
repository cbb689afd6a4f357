import {
  asText,
  type FlowNode,
  isJsonObject,
  type Json,
  type JsonObject,
  mapStrings,
  type Path,
  percentDecode,
  readPath,
  textBodyFormat,
  tryParseJson,
  writePath,
} from '@bridle/flow';
import type { TypedCredential } from '@bridle/flow/credentials';
import type { Fix } from './finding.ts';

/** The longest goes first, since one credential may be a part of another. */
function replaced(text: string, found: TypedCredential[], replacement: (index: number) => string): string {
  return [...found.entries()]
    .sort(([, a], [, b]) => b.text.length - a.text.length)
    .reduce((changed, [index, credential]) => changed.replaceAll(credential.text, replacement(index)), text);
}

function changeTexts(config: JsonObject, [field]: Path, change: (text: string) => string): JsonObject {
  return { ...config, [String(field)]: mapStrings(config[String(field)] ?? null, change) };
}

function writtenOrigin(config: JsonObject): string | undefined {
  const start = /^https?:\/\/[^/?#{]+(?=$|[/?#])/i.exec(asText(readPath(config, ['with', 'url'])).trim());
  return URL.parse(start?.[0] ?? '')?.origin;
}

/** A request's JSON or form text as a value, since a template may not be written into such text. */
function parsedBody({ tool, with: fixed }: JsonObject, text: string): Json | undefined {
  const format = tool === 'http_request' && isJsonObject(fixed) ? textBodyFormat(fixed) : '';
  if (format.includes('form-urlencoded')) {
    const fields = new URLSearchParams(text);
    return new Set(fields.keys()).size === fields.size ? Object.fromEntries(fields) : undefined;
  }
  return format.includes('json') ? tryParseJson(text) : undefined;
}

/** Deletes credentials from a setting that cannot read a secret. */
export function removal({ id }: FlowNode, path: Path, found: TypedCredential[]): Fix {
  const remove = (text: string): string => replaced(text, found, () => '[removed]');
  return { label: 'Remove it', node: id, change: (config) => changeTexts(config, path, remove) };
}

/** Has a parameter, whose text is `typed`, read its credentials from secrets. */
export function storing({ id, config }: FlowNode, path: Path, found: TypedCredential[], typed: string): Fix {
  const body = path.join('.') === 'with.body' ? parsedBody(config, typed) : undefined;
  // What a template puts in is encoded, so the secret holds what the typed text stands for.
  const isEncoded = path[1] === 'url' || (body !== undefined && !/^\s*[[{]/.test(typed));
  const meant = found.map((each) => ({ ...each, text: isEncoded ? percentDecode(each.text) : each.text }));
  const name = `${id}_${path.at(-1)}`.toUpperCase().replace(/\W/g, '_').slice(0, 56);
  function change(current: JsonObject, secrets: readonly string[]): JsonObject {
    const read = (index: number): string => `{{ secrets.${secrets[index] ?? name} }}`;
    if (body === undefined)
      return changeTexts(current, path, (text) => (text === typed ? replaced(text, found, read) : text));
    return writePath(
      current,
      ['with', 'body'],
      mapStrings(body, (text) => replaced(text, meant, read)),
    );
  }
  const moves = { name, origin: writtenOrigin(config), values: () => meant.map(({ text }) => text) };
  return { label: 'Move it to a secret', node: id, moves, change };
}
