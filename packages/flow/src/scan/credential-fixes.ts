import type { TypedCredential } from '../credentials/index.ts';
import type { FlowNode } from '../flow-file.ts';
import { asText, type JsonObject, mapStrings } from '../json/json.ts';
import { type Path, readPath } from '../json/paths.ts';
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

function percentDecoded(text: string): string {
  return new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get('v') ?? text;
}

function writtenOrigin(config: JsonObject): string | undefined {
  const start = /^https?:\/\/[^/?#{]+(?=$|[/?#])/i.exec(asText(readPath(config, ['with', 'url'])).trim());
  return URL.parse(start?.[0] ?? '')?.origin;
}

/** Deletes credentials from a setting that cannot read a secret. */
export function removal({ id }: FlowNode, path: Path, found: TypedCredential[]): Fix {
  const remove = (text: string): string => replaced(text, found, () => '[removed]');
  return { label: 'Remove it', node: id, change: (config) => changeTexts(config, path, remove) };
}

/** Has a parameter, whose text is `typed`, read its credentials from secrets. */
export function storing({ id, config }: FlowNode, path: Path, found: TypedCredential[], typed: string): Fix {
  // What a template puts in a URL is encoded, so the secret holds what the typed text stands for.
  const values = found.map(({ text }) => (path[1] === 'url' ? percentDecoded(text) : text));
  const name = `${id}_${path.at(-1)}`.toUpperCase().replace(/\W/g, '_').slice(0, 56);
  return {
    label: 'Move it to a secret',
    node: id,
    moves: { name, origin: writtenOrigin(config), values: () => values },
    change: (current, secrets) =>
      changeTexts(current, path, (text) =>
        text === typed ? replaced(text, found, (index) => `{{ secrets.${secrets[index] ?? name} }}`) : text,
      ),
  };
}
