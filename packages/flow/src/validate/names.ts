/** What every template may read besides upstream nodes, with the fields of those that have a fixed shape. */
export const globalNames: ReadonlyMap<string, readonly string[] | undefined> = new Map([
  ['input', undefined],
  ['run', ['id', 'scheduledAt', 'lastSuccessAt']],
  ['request', ['query', 'headers']],
]);

const liquidWords = ['true', 'false', 'nil', 'null', 'empty', 'blank', 'and', 'or', 'not', 'contains', 'forloop'];
const reserved = new Set([...globalNames.keys(), 'secrets', 'customer', ...liquidWords]);

/** Why a name cannot be a node's id. An id is read in templates, and is a tool's name for every model provider. */
export function nodeIdFault(id: string): string | undefined {
  if (reserved.has(id)) return `"${id}" has a meaning of its own in templates, so it cannot be a node's id.`;
  if (/^[A-Za-z][\w-]{0,63}$/.test(id)) return undefined;
  return 'An id starts with a letter, and has up to 64 letters, digits, _ and -.';
}
