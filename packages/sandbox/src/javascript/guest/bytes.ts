import type { Host } from './host.ts';

/** `TextEncoder`, `TextDecoder`, and as much of `Buffer` as turns bytes into text and back. */
export function installBytes(host: Host): void {
  const encode = (text: string, encoding: BufferEncoding): Uint8Array<ArrayBuffer> =>
    Uint8Array.fromBase64(host('encode', text, encoding));
  const view = (data: ArrayBuffer | ArrayBufferView): Uint8Array =>
    ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);

  const Bytes = Uint8Array as new (...given: unknown[]) => Uint8Array;
  const globals = {
    TextEncoder: class {
      readonly encoding = 'utf-8';

      encode(text: unknown = ''): Uint8Array {
        return encode(String(text), 'utf8');
      }
    },
    TextDecoder: class {
      readonly encoding: string;
      readonly fatal: boolean;
      readonly ignoreBOM: boolean;

      constructor(label = 'utf-8', { fatal = false, ignoreBOM = false } = {}) {
        this.encoding = label.toLowerCase();
        this.fatal = fatal;
        this.ignoreBOM = ignoreBOM;
        this.decode();
      }

      decode(data: ArrayBuffer | ArrayBufferView = new Uint8Array(), { stream = false } = {}): string {
        if (stream) throw new TypeError('Join the bytes and decode them at once, without stream');
        const { fatal, ignoreBOM } = this;
        return host('decodeText', view(data).toBase64(), this.encoding, { fatal, ignoreBOM });
      }
    },
    Buffer: class extends Bytes {
      static from(data: string | ArrayBuffer | ArrayLike<number>, encoding: BufferEncoding = 'utf8'): Uint8Array {
        if (typeof data === 'string') return new globals.Buffer(encode(data, encoding).buffer);
        if (data instanceof ArrayBuffer || typeof data?.length === 'number') return new globals.Buffer(data);
        throw new TypeError('Buffer.from takes a text, bytes or a list of numbers');
      }

      static alloc(length: number, fill = 0): Uint8Array {
        return new globals.Buffer(length).fill(fill);
      }

      static concat(parts: Uint8Array[]): Uint8Array {
        const joined = new globals.Buffer(parts.reduce((length, part) => length + part.length, 0));
        let offset = 0;
        for (const part of parts) {
          joined.set(part, offset);
          offset += part.length;
        }
        return joined;
      }

      static byteLength(data: string, encoding?: BufferEncoding): number {
        return globals.Buffer.from(data, encoding).length;
      }

      static isBuffer(value: unknown): boolean {
        return value instanceof globals.Buffer;
      }

      equals(other: Uint8Array): boolean {
        return this.toHex() === other.toHex();
      }

      override toString(encoding: BufferEncoding = 'utf8', start?: number, end?: number): string {
        const base64 = view(this).subarray(start, end).toBase64();
        return encoding === 'base64' ? base64 : host('decode', base64, encoding);
      }
    },
  };
  Object.assign(globalThis, globals);
}
