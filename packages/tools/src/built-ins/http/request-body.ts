import { hash } from 'node:crypto';
import { type FormField, formFields, isJsonObject, type Json, type JsonObject } from '@bridle/flow';
import { invalidArguments } from '../built-in.ts';

export interface EncodedBody {
  content: string;
  contentType: string;
}

function fieldsOf(body: JsonObject): FormField[] {
  return Object.entries(body).flatMap(([name, value]) => formFields(name, value));
}

async function multipart(fields: FormField[]): Promise<EncodedBody> {
  const form = new FormData();
  for (const [name, value] of fields) form.append(name, value);
  const encoded = new Response(form);
  const [, random = ''] = (encoded.headers.get('content-type') ?? '').split('boundary=');
  // A call is encoded once to be approved and again to be sent, and both must give the same bytes.
  const boundary = hash('sha256', JSON.stringify(fields));
  const content = (await encoded.text()).replaceAll(random, boundary);
  return { content, contentType: `multipart/form-data; boundary=${boundary}` };
}

/** Text goes as it is. Any other value goes as JSON, or as the form that `contentType` names. */
export function encodeBody(body: Json, contentType: string | undefined): EncodedBody | Promise<EncodedBody> {
  if (typeof body === 'string') return { content: body, contentType: contentType ?? 'text/plain; charset=utf-8' };
  if (!contentType || !/^(application\/x-www-form-urlencoded|multipart\/form-data)/i.test(contentType)) {
    return { content: JSON.stringify(body), contentType: contentType ?? 'application/json' };
  }
  if (!isJsonObject(body)) throw invalidArguments('The body of a form must be an object of its fields.');
  if (/^multipart/i.test(contentType)) return multipart(fieldsOf(body));
  return { content: new URLSearchParams(fieldsOf(body)).toString(), contentType };
}
