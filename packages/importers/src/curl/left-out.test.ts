import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { anatomy } from '../anatomy/anatomy.ts';
import { refill } from '../anatomy/testing/requests.ts';
import { curlOptions } from './option-table.ts';
import { parseCurl } from './parse-curl.ts';

const url = 'https://api.example.com/p';
const names = ({ headers }) => headers.map(({ name }) => name);

describe('a browser’s paste', () => {
  const agent = 'User-Agent: Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Safari/605.1.15';
  const page = ['Referer: https://shop.example.com/me?email=alice%40example.com', 'If-None-Match: W/"5f-abc"'];
  const needed = ['Accept: */*', 'Origin: https://shop.example.com', 'X-Shop: north', agent];
  const browsers = {
    Chrome: ['priority: u=1, i', 'sec-ch-ua-platform: "macOS"', 'traceparent: 00-4bf9-00f0-01', 'x-request-id: 7f3a'],
    Firefox: ['Accept-Encoding: gzip, deflate, br', 'Sec-Fetch-Mode: cors', 'TE: trailers', 'Range: bytes=0-'],
    'Safari over plain HTTP': ['If-Modified-Since: Tue, 01 Dec 2026 10:00:00 GMT', 'Cache-Control: max-age=0'],
  };
  const shells = {
    bash: ['curl', ' \\\n  ', (text) => `'${text}'`],
    cmd: ['curl', ' ^\n  ', (text) => `^"${text.replaceAll('"', '^\\^"').replaceAll('%', '^%^')}^"`],
    PowerShell: ['curl.exe', ' `\n  ', (text) => `"${text.replaceAll('"', '`"')}"`],
  };
  const cases = Object.keys(browsers).flatMap((browser) => Object.keys(shells).map((shell) => [browser, shell]));

  test.each(cases)('from %s for %s keeps what the API needs, and names the rest', (browser, shell) => {
    const [program, joint, quote] = shells[shell];
    const dropped = [...page, ...browsers[browser]];
    const headers = [...needed, ...dropped].map((line) => `-H ${quote(line)}`);
    const request = parseCurl([`${program} ${quote(url)}`, ...headers].join(joint));
    expect(request.headers.map(({ name, value }) => `${name}: ${value}`)).toEqual(needed);
    expect(request.notes).toEqual([expect.stringContaining(dropped.map((line) => line.split(':')[0]).join(', '))]);
    expect(JSON.stringify(request)).not.toContain('alice');
  });

  const browser = `curl ${url} -H 'sec-fetch-mode: cors'`;
  test.each([
    [`curl ${url} -H 'If-None-Match: "a"' -H 'Range: bytes=0-9'`, ['If-None-Match', 'Range']],
    [`curl ${url} -H 'Referer: ${url}' -H 'Origin: ${url}' -H '${agent}'`, ['Referer', 'Origin', 'User-Agent']],
    [
      `curl ${url} -H 'X-Request-Id: 1' -H 'Cache-Control: no-cache' -b _ga=1`,
      ['X-Request-Id', 'Cache-Control', 'Cookie'],
    ],
    [`${browser} -H 'referer: ${url}/me' -e ${url} -r 0-9`, ['Referer', 'Range']],
    [`curl ${url} -H '${page[0]}' -H '${page[1]}'`, []],
    [`${browser} -H 'range: items=0-24'`, ['range']],
    [`${browser} -X PUT -H 'if-match: "7"' -H 'if-none-match: *'`, ['if-match', 'if-none-match']],
    [`${browser} -X POST -H 'if-none-match: "7"' -b '_ga=1'`, []],
  ])('%s sends %j', (pasted, sent) => {
    expect(names(parseCurl(pasted))).toEqual(sent);
  });

  test('loses its analytics cookies', () => {
    const { headers, notes } = parseCurl(`${browser} -b '_ga=GA1.1; sid=7; ajs_user_id=alice%40example.com; a=b'`);
    expect(headers).toEqual([{ name: 'Cookie', value: 'sid=7; a=b' }]);
    expect(notes).toContainEqual(expect.stringContaining('_ga, ajs_user_id.'));
  });
});

test.each(
  [
    ['-s -o hush.json -w hush', '-s, -o, -w are left out'],
    ['--no-progress-meter', '--no-progress-meter is left out'],
    ['| jq .hush', 'The pipe into jq'],
    ['&& echo hush', 'The echo after'],
    ['> hush.json', 'redirection with >'],
    ['< hush.json', 'redirection with <'],
    ['<<< hush', 'standard input'],
    ['# -H hush', 'Comments'],
    ['-X hush -X PUT', '-X is given more than once'],
    ['-u a:hush -u a:b', '-u is given more than once'],
    ['-A hush -H User-Agent:b', 'The User-Agent that an option gives'],
    ["-H 'Content-Length: 5' -H 'Connection: hush'", 'Content-Length, Connection.'],
    ['-H X-Empty:', 'X-Empty has no value, so it is left out'],
    ['-H Accept:', 'Bridle sends its own'],
    ['-H X-Tag:a -H X-Tag:hush', 'X-Tag is given more than once, and is sent as one header'],
    ['-H Authorization:hush -H Authorization:hush', 'is sent once'],
    ["-H 'X-Key:\u2009hu\u200bsh'", 'X-Key had odd spaces'],
    ['-m 9000', '3600 seconds'],
  ]
    .map(([rest, note]) => [`curl ${url} ${rest}`, note])
    .concat([
      [`curl '${url}#hush'`, 'fragment'],
      [`curl '${url}\u200b'`, 'invisible characters'],
      ['curl https://a:hush@api.example.com -u b:c', 'in the URL are left out'],
      [`KEY=hush curl ${url}`, 'does not use them: KEY'],
      [`Try hush:\n\`\`\`\ncurl ${url}\n\`\`\``, 'around the code block'],
      [`\`\`\`\ncurl ${url}\n\`\`\`\nIt gives hush`, 'around the code block'],
    ]),
)('%j has one note, with %j and no value', (pasted, note) => {
  const { notes } = parseCurl(pasted);
  expect(notes).toEqual([expect.stringContaining(note)]);
  expect(notes[0]).not.toContain('hush');
});

test('every option of curl changes the request, or is named in a note or a refusal', () => {
  const plain = JSON.stringify(parseCurl(`curl ${url}`));
  const silent = [...curlOptions].filter(([spelled, { takesValue }]) => {
    try {
      return JSON.stringify(parseCurl(`curl ${url} ${spelled}${takesValue ? ' a=1' : ''}`)) === plain;
    } catch {
      return false;
    }
  });
  // These are honoured, and make no difference to this command.
  const honoured = ['get', 'basic', 'globoff', 'path-as-is', 'proto-default', 'compressed'];
  expect([...new Set(silent.map(([, { name }]) => name))]).toEqual(honoured);
});

test.each([
  [`curl ${url} -H 'Content-Type: a/b' -H 'content-type: c/d'`, 'given twice'],
  [`curl ${url}?fields=a|b`, 'unquoted |'],
  [`curl ${url}&a=1`, 'unquoted &'],
  [`curl ${url}?a=1&curl ${url}`, 'several URLs'],
  [`curl ${url}?a=1 & rm x`, 'several commands'],
  [`curl ${url}?a=1&&rm x`, 'several commands'],
])('%j is refused for %s', (pasted, cause) => {
  expect(() => parseCurl(pasted)).toThrow(cause);
});

test.each([
  [`curl ${url}?a=1&b=2&flag&c[d]=%20 -H 'K: v'`, 'a=1&b=2&flag&c[d]=%20'],
  [`curl -H 'K: v' --url=${url}?a=1&amp;b=2 &`, 'a=1&b=2'],
  [`curl ${url}?a=1&&b='x'&c=$C& -H 'K: v'|jq`, 'a=1&&b=x&c=$C&'],
  [`curl -H 'K: v' ${url}?a=1&b=2|jq`, 'a=1&b=2'],
  [`curl ${url}?a=1&b=2 ^\n -H "K: v"`, 'a=1&b=2'],
  [`curl.exe ${url}?a=1&b=2 \`\n -H 'K: v'`, 'a=1&b=2'],
  ["curl -H 'K: v' {{base}}/p?a=1&b=<ID>", 'a=1&b=<ID>'],
])('%j has the query %s', (pasted, query) => {
  const request = parseCurl(pasted);
  expect([request.url.split('?')[1], names(request)]).toEqual([query, ['K']]);
});

describe('a web page’s odd spaces', () => {
  const wide = fc.constantFrom(...' \u00a0\u2009\u200a\u202f\u3000');
  const unseen = fc.constantFrom('', ...'\u200b\u200c\u200d\u200e\u2060\u2063\u2066\u00ad\u180e\ufeff');
  const gap = fc.tuple(unseen, wide, unseen).map((parts) => parts.join(''));
  const data = '\u200ba\u00a0b\u2009👩\u200d🍳\u2060';

  // · is a space, ¶ the end of a line, where one may stand, and ¦ a place where a long word may break.
  test.each([
    `$·cu¦rl·-X·POST·${url}¦?a=1¦&b=2·\\¶\n·-H·'K: v'·\\¶\n·--da¦ta·'${data}'¶`,
    `\`\`\`bash¶\nexport·K=v¶\ncurl·"${url}?a=1&b=2"·-H·"K: $K"·-d·"${data}"¶\n\`\`\`¶`,
    `curl·“${url}?a=1&b=2”·-H·‘K: v’·\\¶\n-d·‘${data}’`,
    `curl·'${url}?a=1&b=2'·-H·'K: v'·-d·@-·<<EOF¶\n${data}\nEOF¶`,
    `curl·"${url}?a=1&b=2"·^¶\n·-H·"K: v"·^¶\n·-d·"${data}"¶`,
    `curl·^"${url}?a=1^&b=2^"·^¶\n·-H·^"K: v^"·^¶\n·-d·^"${data}^"¶`,
    `curl.exe·"${url}?a=1&b=2"·\`¶\n·-H·'K: v'·\`¶\n·-d·'${data}'¶`,
  ])('are plain outside quotes and kept inside, in %j', async (outline) => {
    const kinds = { '·': gap, '¶': fc.oneof(gap, unseen), '¦': unseen };
    const pieces = [...outline].map((sign) => kinds[sign] ?? fc.constant(sign));
    const expected = { url: `${url}?a=1&b=2`, headers: [{ name: 'K', value: 'v' }, {}], body: data, notes: [] };
    await fc.assert(
      fc.property(fc.tuple(...pieces), (texts) => {
        expect(parseCurl(texts.join(''))).toMatchObject(expected);
      }),
      { seed: 14, numRuns: 100 },
    );
  });

  test('are plain between JSON’s values, and kept in its strings', () => {
    const imported = anatomy(parseCurl(`curl ${url} --json '\u200b{\n\u00a0\u00a0"a":\u2009"${data}"\u200b\n}'`));
    expect(refill(imported).body).toBe(`{\n  "a": "${data}"\n}`);
    expect(imported.notes).toEqual([expect.stringContaining('odd spaces')]);
  });
});

test('a web page’s &amp; between a query’s parameters is an &, with a note', () => {
  expect(parseCurl(`curl "${url}?q=a&amp;page=2"`)).toMatchObject({
    url: `${url}?q=a&page=2`,
    notes: [expect.stringContaining('&amp;')],
  });
});
