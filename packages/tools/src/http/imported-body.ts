import type { FilledRequest } from '@bridle/flow';
import { formatOf, isFormType, isJsonType, mediaTypeOf } from './media-type.ts';
import { checkedText } from './request-body.ts';
import { wireBody } from './wire-body.ts';

/** curl calls every body a form unless it is told otherwise. Read as one, JSON or XML would let a value add a field. */
export function withTrueType(request: FilledRequest): FilledRequest {
  const header = request.headers.find(({ name }) => name.toLowerCase() === 'content-type');
  const format = header && isFormType(mediaTypeOf(header.value)) && formatOf(request.body ?? '');
  if (!format) return request;
  const relabelled = { ...header, value: header.value.replace(/^[^;]*/, format) };
  return { ...request, headers: request.headers.map((other) => (other === header ? relabelled : other)) };
}

/** An API tool's body as its headers declare it, or a refusal. */
export function importedBody(body: string, headers: Record<string, string>): ReturnType<typeof wireBody> {
  const { 'content-type': contentType = '' } = headers;
  // Its JSON was checked on import. That may be several lines of it, as Elasticsearch takes.
  const isChecked = isJsonType(mediaTypeOf(contentType)) && /^\s*[{[]/.test(body);
  return wireBody(isChecked ? body : checkedText(body, contentType), headers);
}
