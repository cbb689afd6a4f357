import { expect, test } from 'vitest';
import { read, rowsOf } from '../testing/read.ts';

const dataOf = async (content, options = {}) => (await read(content, { as: 'data', ...options })).data;

test('JSON keeps its large numbers, and is rows if it has one list', async () => {
  const wrapped = '\uFEFF{"page": 1, "items": [{"id": 9007199254740993}, {"id": 2}]}';
  expect(JSON.stringify(await dataOf(wrapped))).toBe('{"page":1,"items":[{"id":9007199254740993},{"id":2}]}');
  expect(await rowsOf(wrapped, { offset: 1 })).toEqual([{ id: 2 }]);
  expect(await rowsOf('{"a":1}\r\n\r\n{"a":2}\r\n')).toEqual([{ a: 1 }, { a: 2 }]);
  expect(await dataOf('```json\n{"a": 1}\n```')).toEqual({ a: 1 });
  await expect(rowsOf('{"a":[{}],"b":[{}]}')).rejects.toThrow('several lists');
  await expect(dataOf('{\n"a": 1,\n}')).rejects.toThrow('line 3');
});

test('XML is data by its names, in the encoding that it declares', async () => {
  const xml = `<?xml version="1.0" encoding="ISO-8859-1"?>
    <orders><order id="01"><to>Zoë &amp; Co</to></order><order id="02"><to><![CDATA[<Bob>]]></to></order></orders>`;
  const order = [
    { '@id': '01', to: 'Zoë & Co' },
    { '@id': '02', to: '<Bob>' },
  ];
  expect(await dataOf(Buffer.from(xml, 'latin1'))).toEqual({ orders: { order } });
  expect(await rowsOf(Buffer.from(xml, 'latin1'))).toEqual(order);
  expect(await rowsOf('<orders><order id="01"/></orders>', { name: 'a.xml' })).toEqual([{ '@id': '01' }]);
});

test.each([
  ['<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', 'declares entities'],
  ['<a>\n<b></a>', 'line 2'],
  ['<a><b/>', 'not valid XML'],
  ['<a>'.repeat(500), 'nested deeper'],
])('the XML %.30s is refused', async (xml, detail) => {
  await expect(dataOf(xml, { name: 'a.xml' })).rejects.toThrow(detail);
});

test.each([
  `<rss><channel><title>News</title><item><guid>7</guid><title>Open</title><link>https://a.example/7</link>
    <pubDate>Tue, 01 Jan 2030 10:00:00 +0100</pubDate><description>&lt;b&gt;Now&lt;/b&gt;</description></item></channel></rss>`,
  `<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title><entry><id>7</id><title>Open</title><link href="https://a.example/7"/>
    <published>2030-01-01T09:00:00Z</published><summary type="html">&lt;b&gt;Now&lt;/b&gt;</summary></entry></feed>`,
])('RSS and Atom have one shape: %.5s', async (feed) => {
  const item = { id: '7', link: 'https://a.example/7', published: '2030-01-01T09:00:00.000Z', summary: '<b>Now</b>' };
  expect(await dataOf(feed)).toMatchObject({ title: 'News', items: [item] });
  expect((await read(feed)).text).toBe(`# News\n\n## Open\n\n${item.published} · ${item.link}\n\n**Now**`);
});

test('HTML is Markdown without its scripts, or its largest table, even under the name of a workbook', async () => {
  const table = '<table><tr><th>zip<th>city<tr><td>01234<td>Oslo</table>';
  expect((await read(`<html><h1>Hi</h1><script>x()</script>${table}`)).text).toBe(
    '# Hi\n\n| zip | city |\n| --- | --- |\n| 01234 | Oslo |',
  );
  expect(await rowsOf(table, { name: 'export.xls' })).toEqual([{ zip: '01234', city: 'Oslo' }]);
});

test('a mail has its headers, its text and the names of its attachments', async () => {
  const mail = [
    'From: =?iso-8859-1?Q?Zo=EB?= <zoe@example.com>\nTo: ann@example.com\nSubject: Bill\nMIME-Version: 1.0',
    'Content-Type: multipart/mixed; boundary=b\n\n--b',
    'Content-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\nCaf=E9\n--b',
    'Content-Type: application/pdf; name=a.pdf\nContent-Transfer-Encoding: base64\n\nJVBERg==\n--b--\n',
  ].join('\n');
  expect((await read(mail)).text).toBe(
    'From: Zoë (zoe@example.com)\nTo: ann@example.com\nSubject: Bill\nAttachments: a.pdf\n\nCafé',
  );
  expect((await dataOf(mail)).attachments).toEqual([{ name: 'a.pdf', type: 'application/pdf', bytes: 4 }]);
});
