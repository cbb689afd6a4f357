import { limits } from '@bridle/flow';
import { closeThreads } from '@bridle/threads';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { readDocument } from './read-document.ts';
import { renderPdfPage } from './render-pdf-page.ts';
import { makeDocx, makeXlsx, makeZip } from './testing/make-office.ts';
import { makePdf, textAt } from './testing/make-pdf.ts';
import { read } from './testing/read.ts';

afterAll(closeThreads);
const task = { owner: 'ann' };
const oldOffice = (stream) =>
  Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(`${stream}\0`, 'utf16le')]);
const key = `<${'ab'.repeat(32)}>`;
const locked = makePdf([''], { trailer: `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>/ID[${key}${key}]` });

function withLimit(name, value) {
  const usual = limits[name];
  limits[name] = value;
  onTestFinished(() => void Object.assign(limits, { [name]: usual }));
}

test.each([
  ['password_protected', /password.*Save a copy/, locked],
  ['password_protected', /password.*Save a copy/, oldOffice('EncryptedPackage')],
  ['unsupported_file', /\(\.xls\)\. Save it as \.xlsx/, oldOffice('Workbook')],
  ['unsupported_file', /\(\.doc\)\. Save it as \.docx/, oldOffice('WordDocument')],
  ['unsupported_file', /ZIP archive\. Unpack/, makeZip({ a: 'b' })],
  ['unsupported_file', /not known/, Buffer.from([0, 200, 1, 201])],
  ['unsupported_file', /Set `as` to "text" or "rows"/, makePdf(['']), { as: 'data' }],
  ['unknown_encoding', /line 2\. Save it as UTF-8, or set `encoding`/, Buffer.from('a\ncafé', 'latin1')],
  ['unknown_encoding', /UTF-16.*`encoding`/, Buffer.from('name,city', 'utf16le')],
  ['damaged_file', /valid PDF.*again/, '%PDF-1.4 and no more'],
  ['damaged_file', /valid Office file.*again/, makeDocx('').subarray(0, 200)],
  ['damaged_file', /empty/, '', { name: 'a.xlsx', as: 'rows' }],
  ['damaged_file', /far longer/, makeXlsx({ a: '' }, { texts: [`<t>${'x'.repeat(3e6)}</t>`] })],
  ['too_large', /columns/, makeXlsx({ a: '<row><c r="ZZZZZZ1"><v>1</v></c></row>' })],
  [
    'too_large',
    /Row 1 alone/,
    makeXlsx({ a: `<row>${'<c t="s"><v>0</v></c>'.repeat(999)}</row>` }, { texts: [`<t>${'x'.repeat(1e5)}</t>`] }),
  ],
])('%s says %s', async (code, message, content, options) => {
  await expect(read(content, options)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test.each([
  ['unpackedBytes', 5000, makeXlsx({ a: '<row/>'.repeat(1000) }), /unpacks to more/],
  ['markupBytes', 5000, makeDocx('<w:p/>'.repeat(1000)), /once unpacked, is larger/],
  ['textFileBytes', 5, 'Hello, world', /larger than the limit/],
  ['valueCharacters', 2000, 'x'.repeat(3000), /Read it in parts/],
  ['pdfPages', 1, makePdf(['', '']), /Choose some with `pages`/],
  ['pdfMemoryBytes', 2 ** 25, makePdf([' '.repeat(2 ** 25)]), /32 MiB of memory/],
])('a file past %s is refused', async (name, value, content, message) => {
  withLimit(name, value);
  await expect(read(content)).rejects.toMatchObject({ code: 'too_large', message: expect.stringMatching(message) });
});

test('a file that takes too long fails alone', async () => {
  const pdf = () => makePdf([textAt(60, 80, 'Hello')]);
  const other = readDocument({ bytes: pdf() }, { as: 'text' }, { owner: 'bob' });
  // Its deadline is set by now.
  withLimit('documentSeconds', 0.001);
  const slow = readDocument({ bytes: Buffer.from(`<html>${'<div>'.repeat(1e6)}`) }, { as: 'text' }, task);
  limits.documentSeconds = 60;
  await expect(slow).rejects.toMatchObject({ code: 'too_slow', retryable: false });
  expect(await other).toEqual({ text: '<!-- page 1 -->\n\nHello', pages: 1 });
  expect(await renderPdfPage(pdf(), { width: 100 }, task)).toMatchObject({ width: 100, pages: 1 });
});

test.each([{ pages: '3-1' }, { encoding: 'klingon' }, { separator: 'a' }, { limit: 5 }])(
  '%j is refused at once',
  async (options) => {
    const reading = readDocument({ bytes: new Uint8Array() }, { as: 'text', ...options }, task);
    await expect(reading).rejects.toMatchObject({ code: 'invalid_arguments', delivery: 'refused' });
  },
);
