import { writeDocument } from '@bridle/documents';
import { expect, test } from 'vitest';
import { noise, upload } from '../../testing/files.ts';
import { flowOf, respond } from '../../testing/flows.ts';
import { startBridle } from '../../testing/harness.ts';

const bridle = await startBridle();
const ann = await bridle.account();
const twoPages = `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R 4 0 R]/Count 2>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 100]>>endobj
4 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 50]>>endobj
trailer<</Root 1 0 R>>`;

async function previewOf(name, bytes, query = '', headers = {}) {
  const { file } = await upload(ann, name, bytes, headers);
  return ann.ok('GET', `/api/files/${file}/preview${query}`);
}

test('a table is shown as it was saved: its title, its zeros and the order of its columns', async () => {
  const saved = '\ufeffSales;;\n\nZip;2025;2024\n01234;5;\n';
  expect(await previewOf('a.csv', saved, '', { 'content-type': 'application/vnd.ms-excel' })).toMatchObject({
    rows: [
      ['Sales', '', ''],
      ['Zip', '2025', '2024'],
      ['01234', '5', ''],
    ],
    isCut: false,
  });
  const rows = Array.from({ length: 80 }, (_, n) => Object.fromEntries([...'abcdefghijk'].map((key) => [key, n])));
  const { bytes } = await writeDocument({ name: 'a.xlsx', rows }, { owner: 'test' });
  const book = await previewOf('a.xlsx', Buffer.from(bytes));
  expect([book.rows.length, book.rows[0].join(''), book.rows[49][10], book.isCut]).toEqual([
    50,
    'abcdefghijk',
    '48',
    true,
  ]);
});

test('a PDF is drawn a page at a time, a text is cut, and what cannot be read says why', async () => {
  const { parts, image } = await previewOf('a.pdf', twoPages, '?part=2');
  const png = Buffer.from(image.replace('data:image/png;base64,', ''), 'base64');
  expect([parts, png.readUInt32BE(16) / png.readUInt32BE(20)]).toEqual([2, 4]);
  expect(await previewOf('a.txt', 'word '.repeat(9000))).toEqual({
    kind: 'text',
    text: `${'word '.repeat(4000)}…`,
    isCut: true,
  });
  expect(await previewOf('a.pdf', '%PDF-1.4 cut')).toEqual({
    kind: 'none',
    reason: expect.stringContaining('valid PDF'),
  });
  expect((await previewOf('a.bin', noise(100))).kind).toBe('none');
});

test('only who may download a file may preview it, or learn that it is there', async () => {
  const [proposed, aside] = [await upload(ann, 'a.csv', 'a,b\n1,2'), await upload(ann, 'b.csv', 'c,d')];
  const asking = { kind: 'approval', config: { message: 'Pay it?', attachments: '{{ input.bill }}' } };
  const slug = await ann.publish(flowOf({ asking, reply: respond(1) }, 'start>asking asking:approved>reply'));
  const { run } = await ann.call(slug, { bill: proposed });
  const [approver, viewer] = [
    await bridle.member(ann, ann.workspace, 'approver'),
    await bridle.member(ann, ann.workspace, 'viewer'),
  ];
  const [{ id }] = await approver.approvals(run);
  for (const [user, path] of [
    [approver, `/api/approvals/${id}/files`],
    [viewer, '/api/files'],
  ]) {
    expect((await user.ok('GET', `${path}/${proposed.file}/preview`)).rows).toEqual([
      ['a', 'b'],
      ['1', '2'],
    ]);
    expect((await user.send('HEAD', `${path}/${proposed.file}`)).headers.get('content-length')).toBe('7');
    expect((await user.send('GET', `${path}/${aside.file}/preview`)).status).toBe(404);
    expect((await user.send('HEAD', `${path}/${aside.file}`)).status).toBe(404);
  }
});
