import { type FormField, formFields, isJsonObject, type Json, type JsonObject } from '@bridle/flow';
import { invalidArguments } from '../failures.ts';
import { multipart } from './multipart.ts';

export interface EncodedBody {
  content: string;
  contentType: string;
}

function fieldsOf(body: JsonObject): FormField[] {
  return Object.entries(body).flatMap(([name, value]) => formFields(name, value));
}

/** Text goes as it is. Any other value goes as JSON, or as the form that `contentType` names. */
export function encodeBody(body: Json, contentType: string | undefined): EncodedBody {
  if (typeof body === 'string') return { content: body, contentType: contentType ?? 'text/plain; charset=utf-8' };
  if (!contentType || !/^(application\/x-www-form-urlencoded|multipart\/form-data)/i.test(contentType)) {
    return { content: JSON.stringify(body), contentType: contentType ?? 'application/json' };
  }
  if (!isJsonObject(body)) throw invalidArguments('The body of a form must be an object of its fields.');
  if (/^multipart/i.test(contentType)) return multipart(fieldsOf(body).map(([name, value]) => ({ name, value })));
  return { content: new URLSearchParams(fieldsOf(body)).toString(), contentType };
}
