import { isJsonObject, type JsonObject } from '@bridle/flow';
import { invalid, listOf, objectOf, resolve, textOf } from './document.ts';

export interface Operation {
  /** Its `operationId`, or `GET /path` when that is missing or not its alone. */
  name: string;
  method: string;
  path: string;
  fields: JsonObject;
  pathItem: JsonObject;
}

const methods = new Set(['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace']);

/** A document's operations, in its order. */
export function operationsOf(document: JsonObject): Operation[] {
  const operations = Object.entries(objectOf(document.paths)).flatMap(([path, item]) => {
    if (path.startsWith('x-')) return [];
    const pathItem = resolve(document, item);
    return Object.entries(pathItem).flatMap(([method, fields]) =>
      methods.has(method.toLowerCase()) && isJsonObject(fields)
        ? [{ name: textOf(fields.operationId), method: method.toUpperCase(), path, fields, pathItem }]
        : [],
    );
  });
  const byName = Map.groupBy(operations, ({ name }) => name);
  return operations.map((operation) =>
    operation.name !== '' && byName.get(operation.name)?.length === 1
      ? operation
      : { ...operation, name: `${operation.method} ${operation.path}` },
  );
}

export function findOperation(document: JsonObject, wanted: string): Operation {
  const operations = operationsOf(document);
  const asRoute = wanted.trim().replace(/^(\w+)\s+/, (_, method: string) => `${method.toUpperCase()} `);
  const found = operations.find(({ name, method, path }) => name === wanted || `${method} ${path}` === asRoute);
  if (found) return found;
  const sharing = operations.filter(({ fields }) => fields.operationId === wanted).map(({ name }) => name);
  if (sharing.length > 0) throw invalid(`Several operations are called ${wanted}. Choose one: ${sharing.join(', ')}.`);
  throw invalid(`The document has no operation ${wanted}. Name one by its operationId, or like GET /pets/{id}.`);
}

/** The parameters of an operation and its path. The operation's own win. */
export function declaredParameters(document: JsonObject, { fields, pathItem }: Operation): JsonObject[] {
  const all = [...listOf(pathItem.parameters), ...listOf(fields.parameters)].map((each) => resolve(document, each));
  return [...new Map(all.map((each) => [placeKey(textOf(each.in), textOf(each.name)), each])).values()];
}

/** What makes two parameters the same one. */
export function placeKey(place: string, name: string): string {
  return `${place} ${place === 'header' ? name.toLowerCase() : name}`;
}
