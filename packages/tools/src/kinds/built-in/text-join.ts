import { asText, finalFailure, limits } from '@bridle/flow';
import type { BuiltIn } from './built-in.ts';

export const textJoin: BuiltIn<'text_join'> =
  ({ parts, separator }) =>
  () => {
    const texts = parts.map(asText);
    const length = texts.reduce((sum, text) => sum + text.length, separator.length * (texts.length - 1));
    if (length > limits.valueCharacters) {
      throw finalFailure('too_large', `The joined text would pass the limit of ${limits.valueCharacters} characters.`);
    }
    return texts.join(separator);
  };
