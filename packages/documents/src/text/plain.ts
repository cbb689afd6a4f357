import { giveText, type Read, type Reader } from '../reader.ts';
import { decodeText, withUnixLines } from './decode.ts';

/** Gives a file's text as it was written. */
export function readAsWritten(mediaType?: string): Read {
  return (source, options, result) => giveText(result, withUnixLines(decodeText(source, options, mediaType)));
}

export const plain: Reader = { text: readAsWritten() };
