import { BridleError } from '@bridle/flow';
import { charsetOf, declaredEncoding } from '@bridle/tools';

type Decode = (bytes: Buffer) => string;

const decoders = new Map<string, Decode>();

function openDecoder(charset: string): Decode {
  let decoder: InstanceType<typeof TextDecoder>;
  try {
    decoder = new TextDecoder(charset, { fatal: true });
  } catch {
    throw new BridleError('unsupported_body', `The charset ${charset} is not known. Send UTF-8.`);
  }
  return (bytes) => {
    try {
      return decoder.decode(bytes);
    } catch {
      const detail = `The body is not ${charset.toUpperCase()} text. Send UTF-8, or name its charset in Content-Type.`;
      throw new BridleError('invalid_body', detail);
    }
  };
}

/** Reads text in a charset. It refuses a charset that is not known, and bytes that are not in it. */
export function decoderFor(charset: string = 'utf-8'): Decode {
  return decoders.getOrInsertComputed(charset.toLowerCase(), openDecoder);
}

/** A body as text, in the charset that its byte order mark, its header or its markup declares; else UTF-8. */
export function decodeBody(bytes: Buffer, contentType: string = ''): string {
  // `declaredEncoding` would pass over a charset that it does not know.
  decoderFor(charsetOf(contentType));
  return decoderFor(declaredEncoding(bytes, contentType))(bytes);
}
