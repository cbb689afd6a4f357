import { ApiError } from '@bridle/sdk';

/** The API names a field at the start of a sentence, as in "oauth2.tokenUrl: …" or "origins[0]: …". */
const namedField = /(?<=^|\. )(?:[a-z]\w*\.)*([a-z]\w*)(?:\[\d+\])?(?=: )/g;
const spellings: Record<string, string> = { url: 'URL', api: 'API', oauth2: 'OAuth' };

function labelOf(name: string): string {
  const words = name.split(/(?=[A-Z])/).map((word) => spellings[word.toLowerCase()] ?? word.toLowerCase());
  return words.join(' ').replace(/^./, (letter) => letter.toUpperCase());
}

/** Why a form was refused, with its fields named as forms label them: "Token URL: …". */
export function refusalText(error: Error): string {
  const namesFields = error instanceof ApiError && error.code === 'invalid_request';
  return namesFields ? error.message.replace(namedField, (_, name: string) => labelOf(name)) : error.message;
}
