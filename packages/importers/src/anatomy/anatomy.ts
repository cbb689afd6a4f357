import { type ImportedTool, isIdempotencyHeader, limits, type RequestPattern, refusal } from '@bridle/flow';
import type { PastedRequest } from '../curl/pasted-request.ts';
import { bodyParts } from './body-parts.ts';
import { customersInText } from './customers-in-text.ts';
import { customerValuesOf, isAuthorsOwn, isLogin } from './exposed-customers.ts';
import { fieldParts } from './field-parts.ts';
import { Findings, isDistinctive } from './findings.ts';
import { basicParts, headerParts } from './header-parts.ts';
import { Placeholders } from './placeholders.ts';
import { Span } from './span.ts';
import { urlParts } from './url-parts.ts';

function header({ headers }: PastedRequest, wanted: string): string | undefined {
  return headers.find(({ name }) => name.toLowerCase() === wanted)?.value;
}

function read(request: PastedRequest, findings: Findings): RequestPattern {
  const { method, basic, body, multipart } = request;
  const url = urlParts(request.url, findings);
  const headers = request.headers.map(({ name, value }) => ({ name, value: headerParts(name, value, findings) }));
  // As in curl, a header that was given wins.
  if (basic && header(request, 'authorization') === undefined) {
    headers.push({ name: 'Authorization', value: basicParts(basic, findings) });
  }
  const pattern: RequestPattern = { method, url, headers };
  if (body !== undefined) pattern.body = bodyParts(body, header(request, 'content-type') ?? '', findings);
  if (request.uploadsBody) pattern.body = [findings.upload({ in: 'body', name: 'file' }, 'one')];
  if (multipart) {
    const texts = fieldParts(
      multipart.filter(({ uploads }) => !uploads).map(({ name, value }) => ({ name, value: new Span(value) })),
      'form',
      findings,
    ).values();
    pattern.multipart = multipart.map(({ uploads, ...field }) => ({
      ...field,
      value: uploads ? [findings.upload({ in: 'form', name: field.name }, uploads)] : (texts.next().value ?? []),
    }));
  }
  return pattern;
}

/** The password inside a pasted `Basic` header, or the key that stands as its user. */
function basicSecret(request: PastedRequest): string[] {
  const encoded = /^basic +([\w+/=]+)$/i.exec(header(request, 'authorization') ?? '')?.[1];
  const [user = '', ...rest] = Buffer.from(encoded ?? '', 'base64')
    .toString()
    .split(':');
  return rest.length > 0 ? [rest.join(':') || user] : [];
}

function isRead(method: string, { documents }: Findings): boolean {
  if (documents.includes('write')) return false;
  return /^(?:GET|HEAD|OPTIONS)$/.test(method) || (method === 'POST' && documents.length > 0);
}

/** Says which credentials name a person, as a customer's own session does. Bridle cannot write them anew for another. */
function notePersonalSecrets({ parameters, secrets, notes, context }: Findings): void {
  for (const parameter of parameters) {
    const value = secrets[parameter.id] ?? '';
    if (isAuthorsOwn(parameter) || isLogin(value)) continue;
    const [found] = customersInText(value, context.customers);
    if (!found) continue;
    parameter.unsure = true;
    notes.add(
      `The secret in ${parameter.name} holds somebody’s ${found.field}. It is sent for every customer, so make sure that it is your own and not a customer’s.`,
    );
  }
}

/** Takes a request apart into a draft tool: a parameter with a guessed class for each part, and no secret left in it. */
export function anatomy(request: PastedRequest): ImportedTool {
  const { method, url, followRedirects, timeout } = request;
  const size = (request.multipart ?? []).reduce((sum, { value }) => sum + value.length, request.body?.length ?? 0);
  if (size > limits.importedBodyCharacters) {
    throw refusal(
      'too_large',
      `The request’s body has more than ${limits.importedBodyCharacters} characters. Paste a shorter example.`,
    );
  }
  const context = {
    method,
    url,
    placeholders: new Placeholders(request.variables),
    known: [],
    customers: customerValuesOf([]),
  };
  // The first reading finds secrets and customer's values, so that the second can cut them out wherever else they stand.
  const first = new Findings(context);
  read(request, first);
  const known = [...new Set([...Object.values(first.secrets), ...basicSecret(request)])];
  const customers = customerValuesOf(first.parameters.filter(({ unsure }) => !unsure));
  const findings = new Findings({ ...context, known, customers });
  const pattern = read(request, findings);
  notePersonalSecrets(findings);
  const idempotent = findings.parameters.some(isIdempotencyHeader);
  if (idempotent)
    findings.notes.add(
      'The API takes an Idempotency-Key, so Bridle sends a new one with each call, and may repeat a failed call.',
    );
  return {
    tool: {
      kind: 'api',
      description: '',
      effect: isRead(method, findings) ? 'read' : 'write',
      idempotent,
      approval: 'writes',
      followRedirects,
      timeout: timeout ?? 30,
      shape: { show: [], limit: {}, derive: {} },
      request: pattern,
      parameters: findings.named(),
    },
    secrets: findings.secrets,
    notes: [...request.notes, ...findings.notes].map((note) =>
      known.filter(isDistinctive).reduce((text, secret) => text.replaceAll(secret, '…'), note),
    ),
  };
}
