import { makePdf, textAt } from '@bridle/documents/testing';
import { BridleError } from '@bridle/flow';
import { closeThreads } from '@bridle/threads';
import { afterAll, expect, test } from 'vitest';
import { callBuiltIn, prepareBuiltIn } from '../../testing/call-built-in.ts';
import { serveContent } from '../../testing/serve.ts';
import { excerpt } from './scrape/excerpt.ts';
import { extractOffThread } from './scrape/off-thread.ts';

afterAll(closeThreads);

async function scrape(type, body, values = {}, status = 200) {
  const { url, egress } = await serveContent(type, body, status);
  return callBuiltIn('web_scrape', { url, ...values }, { egress });
}

test('reads a page, in parts if asked', async () => {
  const html = '<title>Tea</title><p>Green tea';
  expect(await scrape('text/html', html)).toMatchObject({ title: 'Tea', markdown: 'Green tea', nextOffset: null });
  expect(await scrape('text/html', html, { offset: 1, maxChars: 4 })).toMatchObject({
    markdown: 'reen',
    nextOffset: 5,
  });
});

test.each([
  ['text/html; charset=windows-1251', Buffer.from('<meta charset=utf-8>\xe4\xe0', 'latin1'), 'да'],
  ['text/html', Buffer.from(`<!--${' '.repeat(2000)}--><meta charset=shift_jis>\x93\xfa\x96\x7b`, 'latin1'), '日本'],
  ['text/html; charset=iso-8859-1', Buffer.from('\uFEFF<p>é'), 'é'],
  ['text/markdown', '# a_b <p>\n', '# a_b <p>\n'],
  ['application/json', '{"a": 9007199254740993}', '{"a": 9007199254740993}'],
])('decodes %s', async (type, body, markdown) => {
  expect(await scrape(type, body)).toMatchObject({ markdown });
});

test('names what it cannot read', async () => {
  await expect(scrape('application/zip', 'PK')).rejects.toThrow('sent application/zip');
  await expect(scrape('text/html', '<p>a', { selector: '.none' })).rejects.toMatchObject({ code: 'no_match' });
  await expect(scrape('text/html', 'Gone', {}, 404)).rejects.toMatchObject({ code: 'http_error' });
  for (const selector of ['p[', 'p:nope']) {
    await expect(prepareBuiltIn('web_scrape', { url: 'http://a.test', selector })).rejects.toThrow(
      'not a CSS selector',
    );
  }
});

test('an abort ends the parsing, and the next page is read', async () => {
  const controller = new AbortController();
  const reason = new BridleError('cancelled', 'Cancelled.');
  const reading = extractOffThread(
    { html: '<div>'.repeat(500_000), url: 'http://a.test' },
    { owner: 'usr_test', signal: controller.signal },
  );
  setImmediate(() => controller.abort(reason));
  await expect(reading).rejects.toBe(reason);
  expect(await scrape('text/html', '<p>next')).toMatchObject({ markdown: 'next' });
});

test.each([1, 2, 3, 5, 12])('parts of %i cut no character and lose none', (size) => {
  const characters = ['a', '👨‍👩‍👧', 'e\u0301', '🇫🇷', '🇩🇪', '\r\n', '語'];
  const parts: string[] = [];
  for (let offset: number | null = 0; offset !== null; ) {
    const part = excerpt(characters.join(''), offset, size);
    parts.push(part.text);
    offset = part.nextOffset;
  }
  expect(parts.flatMap((part) => [...new Intl.Segmenter().segment(part)].map(({ segment }) => segment))).toEqual(
    characters,
  );
});

test('a PDF is read with its page numbers, whatever type it is sent as', async () => {
  const pdf = makePdf([textAt(60, 80, 'Opening hours'), textAt(60, 80, 'Prices')]);
  for (const type of ['application/pdf', 'application/octet-stream'])
    expect((await scrape(type, pdf)).markdown).toBe('<!-- page 1 -->\n\nOpening hours\n\n<!-- page 2 -->\n\nPrices');
  await expect(scrape('application/pdf', makePdf(['']))).rejects.toMatchObject({
    code: 'no_text',
    delivery: 'answered',
  });
});
