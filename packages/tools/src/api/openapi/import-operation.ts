import { BridleError, type ImportedTool, type JsonObject, type Part } from '@bridle/flow';
import { isSwagger, listOf, objectOf, resolve, textOf } from './document.ts';
import { Draft } from './draft.ts';
import { declaredParameters, findOperation, type Operation, operationsOf, placeKey } from './operations.ts';
import { prose } from './prose.ts';
import { addressOf } from './request-address.ts';
import { bodyOf } from './request-body.ts';
import { addParameter } from './request-parameters.ts';
import { addSecurity } from './security.ts';

export interface ListedOperation {
  /** What to import it by. */
  operation: string;
  method: string;
  path: string;
  summary: string;
  deprecated: boolean;
  /** Why it cannot be imported. */
  problem?: string;
}

const TIMEOUT_SECONDS = 30;

/** The JSON type that a successful reply can have. Some APIs answer in XML unless they are asked. */
function jsonReplyType({ document, operation: { fields } }: Draft): string | undefined {
  const replies = Object.entries(objectOf(fields.responses)).filter(([status]) => /^2|^default$/.test(status));
  // A reply in another file does not stand in the way of the request.
  const inside = replies.filter(([, reply]) => /^#|^$/.test(textOf(objectOf(reply).$ref)));
  const types = isSwagger(document)
    ? listOf(fields.produces ?? document.produces).map(textOf)
    : inside.slice(0, 1).flatMap(([, reply]) => Object.keys(objectOf(resolve(document, reply).content)));
  return types.find((type) => /^application\/(?:[\w.-]+\+)?json\b/.test(type));
}

function describe({ fields, pathItem }: Operation): string {
  const summary = textOf(fields.summary ?? pathItem.summary).trim();
  const details = textOf(fields.description ?? pathItem.description).trim();
  return prose(details.startsWith(summary) ? details : `${summary}\n\n${details}`, 2000);
}

function toTool(document: JsonObject, operation: Operation): ImportedTool {
  const { method, fields } = operation;
  const draft = new Draft(document, operation);
  const declared = declaredParameters(document, operation);
  const effect = /^(?:GET|HEAD|OPTIONS)$/.test(method) ? 'read' : 'write';
  const address = addressOf(draft, declared);
  addSecurity(draft);

  const accept = jsonReplyType(draft);
  if (accept) draft.headers.push({ name: 'Accept', value: [accept] });
  // The gate makes the key of an idempotent write, the same for each attempt.
  const idempotent =
    effect === 'write' && declared.some((each) => each.in === 'header' && /^idempotency-key$/i.test(textOf(each.name)));
  for (const name of ['Accept', 'Content-Type', ...(idempotent ? ['Idempotency-Key'] : [])]) {
    draft.taken.add(placeKey('header', name));
  }
  if (draft.cookies.length > 0 || declared.some((each) => each.in === 'cookie'))
    draft.taken.add(placeKey('header', 'Cookie'));
  for (const parameter of declared) addParameter(draft, parameter);
  const body = bodyOf(draft, declared);

  const { query, cookies, headers, parameters, notes } = draft;
  const url: Part[] = query.length > 0 ? [...address, { before: '?', join: '&', items: query }] : address;
  if (cookies.length > 0) headers.push({ name: 'Cookie', value: [{ join: '; ', items: cookies }] });
  if (idempotent) notes.add('The API takes an Idempotency-Key, so Bridle sends one and may repeat a failed call.');
  if (fields.deprecated === true) notes.add('The document marks this operation as deprecated.');
  return {
    tool: {
      kind: 'api',
      description: describe(operation),
      effect,
      idempotent,
      approval: 'writes',
      followRedirects: true,
      timeout: TIMEOUT_SECONDS,
      shape: { show: [], limit: {}, derive: {} },
      request: { method, url, headers, ...body },
      parameters,
    },
    secrets: {},
    notes: [...notes],
  };
}

function attempt(document: JsonObject, operation: Operation): ImportedTool | BridleError {
  try {
    return toTool(document, operation);
  } catch (error) {
    if (error instanceof BridleError) return error;
    throw error;
  }
}

/** The draft tool for one operation of a parsed document. */
export function draftOperation(document: JsonObject, wanted: string): ImportedTool {
  const operation = findOperation(document, wanted);
  const result = attempt(document, operation);
  if (!(result instanceof BridleError)) return result;
  throw result.with({}, `${operation.method} ${operation.path} cannot be imported. ${result.message}`);
}

/** Lists a parsed document's operations. Each is tried, so that the list and an import always agree. */
export function surveyOperations(document: JsonObject): ListedOperation[] {
  return operationsOf(document).map((operation) => {
    const { name, method, path, fields } = operation;
    const result = attempt(document, operation);
    return {
      operation: name,
      method,
      path,
      summary: prose(describe(operation).split('\n')[0], 200),
      deprecated: fields.deprecated === true,
      ...(result instanceof BridleError && { problem: result.message }),
    };
  });
}
