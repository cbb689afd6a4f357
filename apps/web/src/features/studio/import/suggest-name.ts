import type { OpenApiOperation } from '@bridle/api';

const verbs: Record<string, string> = { POST: 'create', PUT: 'update', PATCH: 'update', DELETE: 'delete' };
/** Only plain words are taken from a path, because any other segment may be an id or a credential. */
const plainWord = /^[a-z]{2,16}(?:[A-Z_.-][a-z]{1,16}){0,3}$/;

/** Any name as one that a tool may have. */
export function snakeCase(text: string): string {
  const words = text.replace(/([a-z\d])([A-Z])/g, '$1 $2').match(/[a-z\d]+/gi) ?? [];
  return words.join('_').toLowerCase().slice(0, 60);
}

function nameOfCall(method: string, path: string): string {
  const segments = path.split('/').flatMap((segment) => segment.replace(/\.json$/, '') || []);
  const index = segments.findLastIndex((segment) => plainWord.test(segment) && segment !== 'api');
  const noun = snakeCase(segments[index] ?? 'resource');
  const isOne = method === 'POST' || index < segments.length - 1;
  return `${verbs[method] ?? 'get'}_${isOne ? noun.replace(/ies$/, 'y').replace(/(?<![su])s$/, '') : noun}`;
}

/** A name to start from, such as `get_order`. It is only a glance at the command: the server parses it. */
export function nameForCommand(command: string): string {
  const text = command.slice(0, 20_000);
  const path = /(?<![:=]\s?"?)https?:\/\/[^\s/'"]+([^\s'"’”?#^]*)/.exec(text)?.[1];
  if (path === undefined) return text.trim() && 'call_api';
  const stated = /\s(?:-X|--request)\s*\W{0,2}([a-z]+)/i.exec(text)?.[1]?.toUpperCase();
  const hasBody = /\s(?:-d|-F|--data|--json|--form)/.test(text) && !/\s(?:-G|--get)\b/.test(text);
  return nameOfCall(stated ?? (hasBody ? 'POST' : 'GET'), path);
}

/** A name for each operation, by its id, no two the same. */
export function namesForOperations(operations: readonly OpenApiOperation[]): Map<string, string> {
  const counts = new Map<string, number>();
  return new Map(
    operations.map(({ operation, method, path }) => {
      const isNamed = /^[a-z]/i.test(operation) && !operation.includes(' /');
      const name = isNamed ? snakeCase(operation) : nameOfCall(method.toUpperCase(), path);
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      return [operation, count > 1 ? `${name}_${count}` : name];
    }),
  );
}
