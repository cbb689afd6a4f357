const LINE_FEED = 0x0a;
const MOST_LINE_BYTES = 4096;

/** Gives a chunked body's own lines their standard form: CRLF at the end, and no padding. Its data is not touched. */
export class LaxChunks {
  #line = '';
  #dataBytes = 0;
  #hasEnded = false;

  /** What to pass on for the next bytes of the body. A line that is no size is passed on, for the parser to refuse. */
  rewrite(bytes: Buffer): Buffer {
    const pieces: Buffer[] = [];
    for (let start = 0; start < bytes.length && !this.#hasEnded; ) {
      const isData = this.#dataBytes > 0;
      const end = isData ? start + this.#dataBytes : bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
      const piece = bytes.subarray(start, end);
      start += piece.length;
      if (isData) this.#dataBytes -= piece.length;
      pieces.push(isData ? piece : Buffer.from(this.#addToLine(piece.toString('latin1')), 'latin1'));
    }
    return Buffer.concat(pieces);
  }

  #addToLine(text: string): string {
    this.#line += text;
    if (!text.endsWith('\n') && this.#line.length < MOST_LINE_BYTES) return '';
    const line = this.#line.trim();
    this.#line = '';
    const size = /^([\da-f]+)[ \t]*(;|$)/i.exec(line)?.[1];
    if (size === undefined) return `${line}\r\n`;
    this.#dataBytes = Number.parseInt(size, 16);
    // Trailers are not read.
    this.#hasEnded = this.#dataBytes === 0;
    return this.#hasEnded ? '0\r\n\r\n' : `${size}\r\n`;
  }
}
