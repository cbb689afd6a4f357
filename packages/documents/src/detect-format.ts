import { finalFailure, tryParseJson } from '@bridle/flow';
import { fileTypeFromBuffer } from 'file-type';
import { declaredEncoding, mediaTypeOf } from './encoding.ts';
import { damaged, needsPassword, unsupported } from './failures.ts';
import type { DocumentSource, ReadOptions } from './options.ts';

export type Format = 'pdf' | 'docx' | 'xlsx' | 'pptx' | 'csv' | 'html' | 'xml' | 'json' | 'mail' | 'text';

const HEAD_BYTES = 8192;
const READABLE = 'PDF, Word, Excel, PowerPoint, CSV, HTML, XML, JSON, mail and text can be read.';

/** By a name's extension, or by the end of a media type. */
const claims: [RegExp, Format][] = [
  [/^(csv|tsv|tab-separated-values)$/, 'csv'],
  [/^(x?html?|xhtml\+xml)$/, 'html'],
  [/^(rss|atom|(.*\+)?xml)$/, 'xml'],
  [/^(jsonl|(x-)?ndjson|(.*\+)?json)$/, 'json'],
  [/^(eml|rfc822)$/, 'mail'],
  [/^(md|markdown)$/, 'text'],
  [/^pdf$/, 'pdf'],
];

function claimedFormat({ name = '', type }: DocumentSource): Format | undefined {
  const hints = [/\.(\w+)$/.exec(name)?.[1]?.toLowerCase(), mediaTypeOf(type).split('/')[1]];
  return hints.flatMap((hint = '') => claims.find(([pattern]) => pattern.test(hint))?.[1] ?? [])[0];
}

/** Office's container from before 2007, in which it also keeps a newer file that has a password. */
function refuseOldOffice(bytes: Buffer): never {
  const hasStream = (name: string): boolean => bytes.includes(`${name}\0`, 0, 'utf16le');
  if (hasStream('EncryptedPackage')) throw needsPassword();
  const remedy = hasStream('__properties_version1.0')
    ? 'It is an Outlook message (.msg). Save it as .eml.'
    : hasStream('WordDocument')
      ? 'It is an old Word document (.doc). Save it as .docx.'
      : hasStream('PowerPoint Document')
        ? 'It is an old presentation (.ppt). Save it as .pptx.'
        : 'It is an old Excel workbook (.xls). Save it as .xlsx or CSV.';
  throw finalFailure('unsupported_file', `The file's format cannot be read. ${remedy}`);
}

async function zipFormat(bytes: Uint8Array): Promise<Format> {
  const { OfficeFile } = await import('./office/office-file.ts');
  const file = await OfficeFile.open(bytes);
  const main = await file.mainPart();
  if (main?.endsWith('.bin')) throw unsupported('The file is a binary workbook (.xlsb). Save it as .xlsx.');
  const format = ({ word: 'docx', xl: 'xlsx', ppt: 'pptx' } as const)[main?.split('/')[0] as 'word'];
  if (typeof format === 'string') return format;
  if (file.has('content.xml')) throw unsupported('The file is an OpenDocument file. Save it as .docx, .xlsx or .pptx.');
  throw unsupported(`The file is a ZIP archive. Unpack it first. ${READABLE}`);
}

function looksLikeMail(head: string): boolean {
  const headers = head.split(/\r?\n\r?\n/, 1)[0] ?? '';
  const hasOwnHeader = /^(mime-version|message-id|received|return-path|delivered-to):/im.test(headers);
  return /^([\w-]+:|From )/.test(headers) && hasOwnHeader;
}

function looksLikeJson(head: string): boolean {
  return /^(\{\s*("[^"\n]*"\s*:|\}\s*$)|\[\s*(\{\s*["}]|\[|\]\s*$))/.test(head) || Array.isArray(tryParseJson(head));
}

function textFormat(head: string, claimed: Format | undefined, { as }: ReadOptions): Format {
  const start = head.replace(/^(\s|<\?.*?\?>|<!--.*?-->)*/s, '');
  if (/^<(!doctype\s+html|html|head|body)[\s>]/i.test(start)) return 'html';
  if (/^\s*<\?xml\s/.test(head) || /^<(rss|feed|rdf:RDF)[\s>]/.test(start)) return 'xml';
  if (claimed === 'text' && as === 'text') return 'text';
  if (looksLikeJson(start)) return 'json';
  if (looksLikeMail(head)) return 'mail';
  if (claimed && claimed !== 'text') return claimed;
  // Banks and shops export such a fragment under the name of a workbook.
  if (/^<(table|meta|div|style)[\s>]/i.test(start)) return 'html';
  if (as === 'data') return start.startsWith('<') ? 'xml' : 'json';
  return as === 'rows' ? 'csv' : 'text';
}

/** A file's format, by its content wherever that tells. Throws for one that cannot be read. */
export async function detectFormat(source: DocumentSource, options: ReadOptions): Promise<Format> {
  const bytes = Buffer.from(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length);
  const claimed = claimedFormat(source);
  const signature = bytes.toString('latin1', 0, 1024);
  if (/^\W*%PDF-/.test(signature) || (claimed === 'pdf' && signature.includes('%PDF-'))) return 'pdf';
  if (signature.startsWith('PK\x03\x04')) return zipFormat(bytes);
  if (signature.startsWith('\xd0\xcf\x11\xe0')) refuseOldOffice(bytes);
  if (signature.startsWith('{\\rtf')) throw unsupported('The file is in Rich Text Format. Save it as .docx.');

  const headBytes = bytes.subarray(0, HEAD_BYTES);
  const head = new TextDecoder(options.encoding ?? declaredEncoding(headBytes, source.type)).decode(headBytes);
  // Some signatures are two letters, with which a text may begin too.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
  if (/[\0-\x06\x0e-\x19]/.test(head)) {
    const binary = await fileTypeFromBuffer(headBytes).catch(() => undefined);
    if (binary?.mime.startsWith('image/')) {
      throw finalFailure(
        'no_text',
        'The file is an image, and has no text to read. Give it to an agent as an attachment.',
      );
    }
    if (binary) throw unsupported(`The file is of the type ${binary.mime}. ${READABLE}`);
    if (/^(?:[^\0]\0|\0[^\0]){3}/.test(head)) {
      throw finalFailure(
        'unknown_encoding',
        'The file looks like UTF-16. Save it as UTF-8, or set `encoding` to utf-16le or utf-16be.',
      );
    }
    // Exports of fixed width leave a NUL here and there.
    if (head.split('\0').length > 2 + head.length / 16 || (head.includes('\0') && head.includes('\uFFFD')))
      throw unsupported(`The file's format is not known. ${READABLE}`);
  }
  if (bytes.length === 0 && (claimed === 'pdf' || /\.(docx|xls[xm]|pptx)$/i.test(source.name ?? '')))
    throw damaged('document', 'it is empty');
  return textFormat(head, claimed === 'pdf' ? undefined : claimed, options);
}
