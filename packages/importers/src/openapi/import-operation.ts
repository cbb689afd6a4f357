import type { OpenApiOperation } from '@bridle/api';
import { BridleError, type ImportedTool, type JsonObject, type Part } from '@bridle/flow';
import { invalid, isSwagger, listOf, objectOf, resolve, textOf } from './document.ts';
import { Draft } from './draft.ts';
import { declaredParameters, findOperation, type Operation, operationsOf, placeKey } from './operations.ts';
import { notedProse, prose } from './prose.ts';
import { addressOf } from './request-address.ts';
import { bodyOf } from './request-body.ts';
import { addParameter } from './request-parameters.ts';
import { addSecurity } from './security.ts';

const TIMEOUT_SECONDS = 30;
const knownFields =
  /^(?:tags|summary|description|externalDocs|operationId|parameters|requestBody|responses|callbacks|deprecated|security|servers|consumes|produces|schemes|x-.*)$/;

/** The JSON type that a successful reply can have. Some APIs answer in XML unless they are asked. */
function jsonReplyType({ document, notes, operation: { fields } }: Draft): string | undefined {
  const replies = Object.entries(objectOf(fields.responses)).filter(([status]) => /^2|^default$/.test(status));
  // A reply in another file does not stand in the way of the request.
  const inside = replies.filter(([, reply]) => /^#|^$/.test(textOf(objectOf(reply).$ref)));
  for (const [status, reply] of replies.filter((each) => !inside.includes(each)))
    notes.add(`The reply for ${status} is left out: it is in another file, ${textOf(objectOf(reply).$ref)}.`);
  const types = isSwagger(document)
    ? listOf(fields.produces ?? document.produces).map(textOf)
    : inside.slice(0, 1).flatMap(([, reply]) => Object.keys(objectOf(resolve(document, reply).content)));
  const json = types.find((type) => /^application\/(?:[\w.-]+\+)?json\b/.test(type));
  const others = types.filter((type) => type !== json);
  if (json && others.length > 0) notes.add(`The reply is asked for as ${json}, and not as ${others.join(' or ')}.`);
  return json;
}

function describe({ fields, pathItem }: Operation): string {
  const summary = textOf(fields.summary ?? pathItem.summary).trim();
  const details = textOf(fields.description ?? pathItem.description).trim();
  return details.startsWith(summary) ? details : `${summary}\n\n${details}`;
}

function toTool(document: JsonObject, operation: Operation): ImportedTool {
  const { method, fields, problem } = operation;
  if (problem) throw invalid(problem);
  const draft = new Draft(document, operation);
  const declared = declaredParameters(document, operation, draft.notes);
  const effect = /^(?:GET|HEAD|OPTIONS)$/.test(method) ? 'read' : 'write';
  const address = addressOf(draft, declared);
  addSecurity(draft);

  const accept = jsonReplyType(draft);
  if (accept) draft.headers.push({ name: 'Accept', value: [accept] });
  // The gate makes the key of an idempotent write, the same for each attempt.
  const key =
    effect === 'write' && declared.find((each) => each.in === 'header' && /^idempotency-key$/i.test(textOf(each.name)));
  const idempotent = Boolean(key);
  for (const name of ['Accept', 'Content-Type']) draft.taken.add(placeKey('header', name));
  if (draft.cookies.length > 0 || declared.some((each) => each.in === 'cookie'))
    draft.taken.add(placeKey('header', 'Cookie'));
  for (const parameter of declared) if (parameter !== key) addParameter(draft, parameter);
  const body = bodyOf(draft, declared);

  const { query, cookies, headers, parameters, notes } = draft;
  const url: Part[] = query.length > 0 ? [...address, { before: '?', join: '&', items: query }] : address;
  if (cookies.length > 0) headers.push({ name: 'Cookie', value: [{ join: '; ', items: cookies }] });
  if (idempotent) notes.add('The API takes an Idempotency-Key, so Bridle sends one and may repeat a failed call.');
  if (fields.deprecated === true) notes.add('The document marks this operation as deprecated.');
  const callbacks = Object.keys(objectOf(fields.callbacks));
  if (callbacks.length > 0) notes.add(`Its callbacks are left out, as the API sends them: ${callbacks.join(', ')}.`);
  for (const field of Object.keys(fields).filter((each) => !knownFields.test(each)))
    notes.add(`“${field}” is left out: it is not a field of an operation.`);
  const description = notedProse(describe(operation), 2000, 'the operation', notes);
  return {
    tool: {
      kind: 'api',
      description,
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
export function surveyOperations(document: JsonObject): OpenApiOperation[] {
  return operationsOf(document).map((operation) => {
    const { name, method, path, fields } = operation;
    const result = attempt(document, operation);
    return {
      operation: name,
      method,
      path,
      summary: prose(describe(operation).trim().split('\n')[0], 200),
      deprecated: fields.deprecated === true,
      ...(result instanceof BridleError && { problem: result.message }),
    };
  });
}
