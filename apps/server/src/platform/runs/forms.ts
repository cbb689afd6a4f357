import { BridleError, type FileValue, limits, mapYielding } from '@bridle/flow';
import { charsetOf } from '@bridle/tools';
import { decoderFor } from '../http/decode-body.ts';

/** A form's fields, by name and value. */
export type Entries = Iterable<[string, string | FileValue]>;

export function tooManyFields(): BridleError {
  return new BridleError(
    'body_too_large',
    `The form has more than the limit of ${limits.formFields} fields. Send JSON.`,
  );
}

/** The bytes that a form's name or value stands for. */
function unescaped(text: string): Buffer {
  // `unescape` would also read %u00e9, which a form does not have.
  return Buffer.from(unescape(text.replaceAll('+', ' ').replaceAll('%u', '%25u')), 'latin1');
}

/** Reads a URL-encoded form, whose charset a browser may name in `_charset_`. `URLSearchParams` knows only UTF-8. */
export function readUrlEncoded(bytes: Buffer, contentType: string): Promise<Entries> {
  const fields = bytes.toString('latin1').split('&', limits.formFields + 1);
  if (fields.length > limits.formFields) throw tooManyFields();
  const named = fields.find((field) => field.startsWith('_charset_='))?.split('=')[1];
  const decode = decoderFor(charsetOf(contentType) ?? (named || undefined));
  return mapYielding(fields.filter(Boolean), (field): [string, string] => {
    const [name = ''] = field.split('=', 1);
    return [decode(unescaped(name)), decode(unescaped(field.slice(name.length + 1)))];
  });
}
