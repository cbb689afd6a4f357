import { BridleError, isJsonObject, type Json, type JsonObject } from '@bridle/flow';
import { invalid, listOf, objectOf, resolve, textOf } from './document.ts';

export interface Operation {
  /** Its `operationId`, or `GET /path` when that is missing or not its alone. */
  name: string;
  method: string;
  path: string;
  fields: JsonObject;
  pathItem: JsonObject;
  /** Why it is nothing that could be called. */
  problem?: string | undefined;
}

const methods = new Set(['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace']);

const pathFields = /^(?:summary|description|servers|parameters|x-(?!amazon-apigateway-any-method$).*)$/;

/** What a path holds. `fault` is why none of it can be called. */
function operationsAt(document: JsonObject, path: string, item: Json, fault?: string): Operation[] {
  const unread = (method: string, problem: string): Operation => ({
    name: '',
    method,
    path,
    fields: {},
    pathItem: {},
    problem,
  });
  /** A reference that cannot be followed costs only what it stands for. */
  function follow(method: string, value: Json, read: (object: JsonObject) => Operation[]): Operation[] {
    if (!isJsonObject(value)) return [unread(method, 'It is not an object.')];
    try {
      return read(resolve(document, value));
    } catch (error) {
      if (error instanceof BridleError) return [unread(method, error.message)];
      throw error;
    }
  }
  return follow('ANY', item ?? {}, (pathItem) =>
    Object.entries(pathItem).flatMap(([key, given]) => {
      if (pathFields.test(key)) return [];
      const method = key.toUpperCase();
      if (!methods.has(key.toLowerCase())) return [unread(method, `“${key}” is not a method of OpenAPI.`)];
      return follow(method, given, (fields) => [
        { name: textOf(fields.operationId), method, path, fields, pathItem, problem: fault },
      ]);
    }),
  );
}

/** A document's operations, in its order. Its webhooks come last. */
export function operationsOf(document: JsonObject): Operation[] {
  const under = (section: string, fault?: string): Operation[] =>
    Object.entries(objectOf(document[section])).flatMap(([path, item]) =>
      path.startsWith('x-') ? [] : operationsAt(document, path, item, fault),
    );
  const callable = [...under('paths'), ...under('x-ms-paths')];
  const webhook = 'It is a webhook: the API sends it, and it cannot be called.';
  const hooks = [...under('webhooks', webhook), ...under('x-webhooks', webhook)].map((each) => ({ ...each, name: '' }));
  const operations = [...callable, ...hooks];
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

/** People type `Query` or `formdata`. */
function withPlainPlace(parameter: JsonObject): JsonObject {
  const place = textOf(parameter.in).trim().toLowerCase();
  return place ? { ...parameter, in: place === 'formdata' ? 'formData' : place } : parameter;
}

/** The parameters of an operation and its path. The operation's own win. */
export function declaredParameters(
  document: JsonObject,
  { fields, pathItem }: Operation,
  notes: Set<string>,
): JsonObject[] {
  const declared = new Map<string, JsonObject>();
  for (const { parameters = null } of [pathItem, fields]) {
    if (parameters !== null && !Array.isArray(parameters)) throw invalid('Its “parameters” are not a list.');
    const own = new Set<string>();
    for (const parameter of listOf(parameters).map((each) => withPlainPlace(resolve(document, each)))) {
      const key = placeKey(textOf(parameter.in), textOf(parameter.name));
      if (own.has(key)) notes.add(`${textOf(parameter.name)} is declared twice. The first is left out.`);
      own.add(key);
      declared.set(key, parameter);
    }
  }
  return [...declared.values()];
}

/** What makes two parameters the same one. */
export function placeKey(place: string, name: string): string {
  return `${place} ${place === 'header' ? name.toLowerCase() : name}`;
}
