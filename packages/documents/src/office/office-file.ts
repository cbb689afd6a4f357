import { posix } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { createInflateRaw } from 'node:zlib';
import { finalFailure, limits, toBridleError } from '@bridle/flow';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { checkMarkupSize, damaged, mebibytes, needsPassword } from '../failures.ts';
import { childrenOf, localName, parseXml, type XmlElement } from '../xml/parse-xml.ts';

const STORED = 0;
const CHUNK_BYTES = 256 * 1024;

export interface Relation {
  id: string;
  /** The last word of its type, such as `worksheet`. */
  type: string;
  /** A part's path, or an address outside the file. */
  target: string;
}

/** The id of the relation that an element names, under whatever prefix. */
export function relationId(element: XmlElement | undefined): string | undefined {
  return Object.entries(element?.attributes ?? {}).find(([name]) => name.endsWith(':id'))?.[1];
}

/** The ZIP archive of a Word, Excel or PowerPoint file. Only the parts that are asked for are unpacked. */
export class OfficeFile {
  readonly #zip: ZipFile;
  readonly #entries: Map<string, Entry>;
  #unpackedBytes = 0;

  private constructor(zip: ZipFile, entries: Entry[]) {
    this.#zip = zip;
    this.#entries = new Map(entries.map((entry) => [entry.fileName.toLowerCase(), entry]));
  }

  static async open(bytes: Uint8Array): Promise<OfficeFile> {
    try {
      const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      const zip = await yauzl.fromBufferPromise(buffer, { lazyEntries: true, validateEntrySizes: true });
      return new OfficeFile(zip, await Array.fromAsync(zip.eachEntry()));
    } catch (error) {
      throw damaged('Office file or ZIP archive', toBridleError(error).message.replace(/\..*/s, ''));
    }
  }

  has(path: string): boolean {
    return this.#entries.has(path.toLowerCase());
  }

  /** A part's text, bit by bit. It fails as soon as it passes the size that it declares, so that size can be trusted. */
  async *stream(path: string): AsyncGenerator<string> {
    const entry = this.#entry(path);
    if (entry.isEncrypted()) throw needsPassword();
    this.#unpackedBytes += entry.uncompressedSize;
    if (this.#unpackedBytes > limits.unpackedBytes) {
      throw finalFailure(
        'too_large',
        `The file unpacks to more than the limit of ${mebibytes(limits.unpackedBytes)}. Split it.`,
      );
    }
    const stored = await this.#zip.openReadStreamPromise(entry, { decodeFileData: false });
    // yauzl's own inflating waits for another thread after every 16 KiB.
    const part =
      entry.compressionMethod === STORED ? stored : stored.pipe(createInflateRaw({ chunkSize: CHUNK_BYTES }));
    const decoder = new StringDecoder();
    let left = entry.uncompressedSize;
    for await (const chunk of part as AsyncIterable<Buffer>) {
      left -= chunk.length;
      if (left < 0) break;
      yield decoder.write(chunk);
    }
    if (left !== 0) throw damaged('Office file', 'a part has not the size that it declares');
  }

  async text(path: string): Promise<string> {
    checkMarkupSize(this.#entry(path).uncompressedSize, 'A part of the file, once unpacked,');
    return (await Array.fromAsync(this.stream(path))).join('').replace(/^\uFEFF/, '');
  }

  /** A part's root, with no prefixes on the names of elements. */
  async xml(path: string | undefined): Promise<XmlElement | undefined> {
    return path && this.has(path) ? parseXml(await this.text(path), localName) : undefined;
  }

  async relations(path: string): Promise<Relation[]> {
    const folder = posix.dirname(path);
    const listing = await this.xml(posix.join(folder, '_rels', `${posix.basename(path)}.rels`));
    return childrenOf(listing).map(({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => ({
      id: Id,
      type: posix.basename(Type),
      target: TargetMode === 'External' ? Target : posix.resolve('/', folder, Target).slice(1),
    }));
  }

  /** The path of the document, the workbook or the presentation. */
  async mainPart(): Promise<string | undefined> {
    return (await this.relations('')).find(({ type }) => type === 'officeDocument')?.target;
  }

  #entry(path: string): Entry {
    const entry = this.#entries.get(path.toLowerCase());
    if (!entry) throw damaged('Office file', 'a part is missing');
    return entry;
  }
}
