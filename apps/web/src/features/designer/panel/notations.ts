import { asText, isJsonObject, parseForeignJson } from '@bridle/flow';
import type { Notation } from './use-setting.ts';

/** Text as it is. Nothing typed is the empty text. */
export const plainText: Notation = { format: asText, parse: (text) => text };

/** Text as it is. Nothing typed leaves the setting out. */
export const optionalText: Notation = { format: asText, parse: (text) => text || undefined };

/** A number where the text is one. Other text is kept, being a template or something for validation to name. */
export const numberOrText: Notation = {
  format: asText,
  parse: (text) => (/^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(text) && Number.isFinite(Number(text)) ? Number(text) : text),
};

export const optionalNumber: Notation = {
  format: asText,
  parse: (text) => (text.trim() ? numberOrText.parse(text) : undefined),
};

export const json: Notation = {
  format: (value) => JSON.stringify(value, null, 2) ?? '',
  parse: (text) => parseForeignJson(text, 'This'),
};

export const optionalJson: Notation = {
  format: json.format,
  parse: (text) => (text.trim() ? json.parse(text) : undefined),
};

/** A JSON object, or nothing. */
export const optionalObject: Notation = {
  format: json.format,
  parse(text) {
    const value = optionalJson.parse(text);
    if (value === undefined || isJsonObject(value)) return value;
    throw new Error('Write a JSON object, in { }.');
  },
};

/** JSON where the text is that, or a number such as .5, and else the text, such as a template. */
export const jsonOrText: Notation = {
  format: asText,
  parse(text) {
    try {
      return optionalJson.parse(text);
    } catch {
      return numberOrText.parse(text);
    }
  },
};
