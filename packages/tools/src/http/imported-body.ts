import { formatOf, isFormType, isJsonType, mediaTypeOf } from './media-type.ts';
import { checkedText } from './request-body.ts';
import { wireBody } from './wire-body.ts';

/** An API tool's body as its headers declare it, or a refusal. */
export function importedBody(body: string, headers: Record<string, string>): ReturnType<typeof wireBody> {
  const { 'content-type': contentType = '' } = headers;
  const mediaType = mediaTypeOf(contentType);
  const format = isFormType(mediaType) && formatOf(body);
  // Some APIs want JSON or XML under a form's type. A server that reads it as a form too must find no field in a value.
  if (format) return wireBody(isJsonType(format) ? body.replaceAll('&', '\\u0026') : body, headers, true);
  // Its JSON was checked on import.
  const isChecked = isJsonType(mediaType) && /^\s*[{[]/.test(body);
  return wireBody(isChecked ? body : checkedText(body, contentType), headers);
}
