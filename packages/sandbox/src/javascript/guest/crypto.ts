import type { Host } from './host.ts';

type Data = string | ArrayBuffer | ArrayBufferView;
type Algorithm = string | { name: string; hash?: Algorithm };

interface Digest {
  update(data: Data, encoding?: BufferEncoding): Digest;
  digest(encoding?: BufferEncoding): string | Uint8Array;
}

/** Hashes, as Node.js and browsers spell them, and random numbers, which all come from the call's seed. */
export function installCrypto(host: Host): void {
  const Bytes = (globalThis as { Buffer: typeof Buffer }).Buffer;
  const randomBytes = (count: number): Buffer<ArrayBuffer> =>
    Bytes.from(Uint8Array.fromBase64(host('random', count)).buffer);

  let drawn = new Uint32Array(0);
  let used = 0;
  Math.random = function random(): number {
    if (used === drawn.length) {
      drawn = new Uint32Array(randomBytes(Math.min(32 + 16 * used, 16_384)).buffer);
      used = 0;
    }
    return (((drawn[used++] as number) >>> 11) * 4_294_967_296 + (drawn[used++] as number)) / 9_007_199_254_740_992;
  };

  function toBase64(data: Data, encoding: BufferEncoding = 'utf8'): string {
    if (typeof data === 'string') return host('encode', data, encoding);
    if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).toBase64();
    if (data instanceof ArrayBuffer) return new Uint8Array(data).toBase64();
    throw new TypeError('A hash takes a text or bytes. Use JSON.stringify() or String() first');
  }

  function digestOf(algorithm: string, key: string | null): Digest {
    const parts: string[] = [];
    return {
      update(data, encoding) {
        parts.push(toBase64(data, encoding));
        return this;
      },
      digest(encoding) {
        const bytes = Uint8Array.fromBase64(host('digest', algorithm, parts, key));
        if (encoding === 'hex') return bytes.toHex();
        return encoding ? Bytes.from(bytes.buffer).toString(encoding) : Bytes.from(bytes.buffer);
      },
    };
  }

  const nameOf = (algorithm: Algorithm): string => (typeof algorithm === 'string' ? algorithm : algorithm.name);
  const bufferOf = (algorithm: string, key: string | null, data: Data): ArrayBufferLike =>
    (digestOf(algorithm, key).update(data).digest() as Uint8Array).buffer;

  const subtle = {
    digest: async (algorithm: Algorithm, data: Data) => bufferOf(nameOf(algorithm), null, data),
    async importKey(format: string, key: Data, algorithm: Algorithm) {
      if (format !== 'raw' || typeof algorithm === 'string' || algorithm.name !== 'HMAC' || !algorithm.hash)
        throw new TypeError('Only a raw key for HMAC can be imported');
      return { hash: nameOf(algorithm.hash), bytes: toBase64(key) };
    },
    sign: async (_algorithm: Algorithm, key: { hash: string; bytes: string }, data: Data) =>
      bufferOf(key.hash, key.bytes, data),
  };

  Object.assign(globalThis, {
    crypto: {
      subtle,
      randomBytes,
      createHash: (algorithm: string) => digestOf(algorithm, null),
      createHmac: (algorithm: string, key: Data) => digestOf(algorithm, toBase64(key)),
      getRandomValues(array: ArrayBufferView) {
        new Uint8Array(array.buffer, array.byteOffset, array.byteLength).set(randomBytes(array.byteLength));
        return array;
      },
      randomUUID() {
        const hex = randomBytes(16).toHex();
        const variant = '89ab'[Number.parseInt(hex[16] as string, 16) % 4];
        return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}-${hex.slice(20)}`;
      },
    },
  });
}
