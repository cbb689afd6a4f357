import type { Socket } from 'node:net';
import { LaxChunks } from './lax-chunks.ts';
import { isStrict, toStrictHead, UnreadableReply } from './reply-head.ts';

export const MOST_HEAD_BYTES = 64 * 1024;

const headEnd = /\n\r?\n/;
const nothing = Buffer.alloc(0);

/** Reads what a connection receives, and passes it on in the form that a strict parser takes. */
class ReplyRewriter {
  /** What has come of a head, as Latin-1. Undefined while none is due. */
  #head: string | undefined;
  /** Counts interim heads too, or a server could send those for ever. */
  #headBytes = 0;
  #chunks: LaxChunks | undefined;

  expectReply(): void {
    this.#head ??= '';
    this.#headBytes = 0;
  }

  rewrite(bytes: Buffer): Buffer {
    if (this.#head === undefined) return this.#chunks?.rewrite(bytes) ?? bytes;
    const end = this.#head === '' ? bytes.indexOf('\r\n\r\n') + 4 : 0;
    if (end < 4 || !isStrict(bytes.toString('latin1', 0, end))) return this.#addToHead(bytes);
    this.#head = undefined;
    return bytes;
  }

  end(): void {
    if (this.#head) throw new UnreadableReply('it ends before its headers do', this.#head);
  }

  #addToHead(bytes: Buffer): Buffer {
    let text = this.#head + bytes.toString('latin1');
    this.#headBytes += bytes.length;
    for (;;) {
      text = text.trimStart();
      if (!'HTTP/'.startsWith(text.slice(0, 5).toUpperCase())) throw new UnreadableReply('it is not HTTP', '');
      const end = headEnd.exec(text);
      const restLength = end ? text.length - end.index - end[0].length : 0;
      if (this.#headBytes - restLength > MOST_HEAD_BYTES)
        throw new UnreadableReply(`its headers are larger than the limit of ${MOST_HEAD_BYTES} bytes`, text);
      this.#head = text;
      if (!end) return nothing;

      const head = text.slice(0, text.length - restLength);
      const strict = isStrict(head) ? { text: head, isChunked: false } : toStrictHead(head);
      text = text.slice(head.length);
      if (!strict) continue;
      this.#head = undefined;
      if (strict.isChunked) this.#chunks = new LaxChunks();
      return Buffer.concat([Buffer.from(strict.text, 'latin1'), this.rewrite(Buffer.from(text, 'latin1'))]);
    }
  }
}

/**
 * Lets undici read what old servers and devices send. Its parser has no lenient mode, and a request cannot be sent again
 * through another. The socket is changed in place, since a stream around it would slow every request.
 */
export function acceptLaxReplies(socket: Socket): void {
  const rewriter = new ReplyRewriter();
  const { push, write } = socket;
  // A request is written all at once, and only when the reply before it is complete.
  socket.write = (...given: unknown[]): boolean => {
    rewriter.expectReply();
    return Reflect.apply(write, socket, given);
  };
  socket.push = (bytes: Buffer | null): boolean => {
    let passed: Buffer | null = null;
    try {
      if (bytes === null) rewriter.end();
      else passed = rewriter.rewrite(bytes);
    } catch (error) {
      socket.destroy(error as Error);
      return false;
    }
    return passed?.length === 0 || push.call(socket, passed);
  };
}
