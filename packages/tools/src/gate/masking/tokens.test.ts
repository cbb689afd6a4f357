import { hash } from 'node:crypto';
import { parseJson } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor } from '../redactor.ts';

const MARKER = '[redacted:customer.field]';
const redactorOf = (value) => new Redactor([{ reference: 'customer.field', value }]);

/** By value: texts in which just what is «between these» is masked. */
const cases = {
  'ann@example.com': [
    'To: «ANN@Example.com».',
    '<«ann@example.com»>, mailto:«ann@example.com»?subject=Hi',
    '?to=«ann%40example.com»&next=%2F%3Fto%3D«ann%2540example.com»',
    '?q=mail+to+«ann%40example.com»+now',
    "b'«ann@example.com»' o'ann@example.com",
    '«ann&#64;example&period;com»',
    '{"text":"Hi\\n«ann@example.com»\\n"}',
    '«YW5uQGV4YW1wbGUuY29t» «616e6e406578616d706c652e636f6d»',
    'joann@example.com jo.ann@example.com jo_ann@example.com jo+ann@example.com jo%2Eann%40example.com',
    'ann@example.com.au ann@example.community an.n@example.com ann@exam-ple.com ann.example.com',
  ],
  Henderson: [
    'MR «HENDERSON», «henderson»’s, /«Henderson»/ «Hender­son» «Ｈｅｎｄｅｒｓｏｎ»',
    'Hendersonville McHenderson henderson_street j.henderson@corp.test sales@henderson.test',
  ],
  Ann: ['Dear «Ann»,', 'planning, Anna, an n, Ann&eacute;e, Ann%C3%A9e, Ann\\u00e9e, Année, ann%40other.test'],
  Norman: ['neither woman nor man'],
  Don: ['«Don»’s dog: don’t'],
  "Mary-Ann O'Brien": [
    '«MARY ANN OBRIEN»',
    '«Mary-Ann\n   O’Brien»',
    '«Mary-Ann&nbsp;O&#39;Brien»',
    '«Mary-Ann+O%27Brien»',
  ],
  'José Weiß': [
    '«JOSÉ WEISS» «Jose\u0301 Weiß» «jose weiss»',
    "b'«Jos\\xc3\\xa9 Wei\\xc3\\x9f»' '«Jos\\xe9 Wei\\xdf»'",
  ],
  Οδυσσέας: ['«ΟΔΥΣΣΕΑΣ»'],
  Işık: ['«IŞIK» «ışık»'],
  Иванов: ['«ИВАНОВ», Иванова'],
  王伟: ['请联系«王伟»先生', '«\\u738b\\u4f1f»', '王大伟'],
  アンナ: ['«アンナ»さん', 'ジョアンナさん'],
  김민수: ['«김민수»님', '김민숙님'],
  สมชาย: ['คุณ«สมชาย»ครับ'],
  DE89370400440532013000: [
    'IBAN «DE89 3704 0044 0532 0130 00».',
    '«de89-3704-0044-0532-0130-00»',
    '账号«DE89370400440532013000»已',
    'DE893704004405320130001 XDE89370400440532013000',
  ],
  'GB29 NWBK 6016 1331 9268 19': ['«GB29NWBK60161331926819»'],
  cus_48213: ['invoice-«cus_48213».pdf /«CUS_48213»/', 'cus_482130 focus_48213 cus_48213-2'],
  '+1 415 555 0132': [
    '«+14155550132», «(415) 555-0132», «415.555.0132», «1-415-555-0132», «001 415 555 0132», tel:«%2B14155550132»',
    '94155550132 41555501329 415,555,0132 0.4155550132 4155550.132',
  ],
  '020 7946 0958': ['«+44 20 7946 0958», «+442079460958», «+44 (0)20 7946 0958», «02079460958», «(020) 7946 0958»'],
  '+44 (0)20 7946 0958': ['«020 7946 0958», «00442079460958»'],
  48213: [
    '«48213», «0048213», «+48213», -«48213», «48213.0», #«48213», 7,«48213»,9 user_«48213» «４８２１３»',
    '148213 482130 48213.50 0.48213 482.13 48,213 ORD-48213 2024-48213 a48213f 482\n13',
  ],
  '0048213': ['«48213»'],
  '00042': ['«00042», 42'],
  '1234.50': ['«1234.5» «1234.50» «01234.500»', '12345 1234.55 123.45 11234.5'],
  '1990-04-12': ['«1990-04-12» «1990-04-12»T00:00:00Z', '1990-04-123 19900412 1990-0412'],
  '192.0.2.11': ['«192.0.2.11» 192.0.21.1 192.0.2.110'],
  US: ['Contact us in the US', "?field=«US» {'field': '«us»'}"],
  42: ['42 items, field «42», field=«42», fields/«42», field=420, subfield=42'],
};

test.each(Object.entries(cases))('%s is masked where it is a whole token, and only there', (value, texts) => {
  const redactor = redactorOf(value);
  expect(texts.map((text) => redactor.text(text.replace(/[«»]/g, '')))).toEqual(
    texts.map((text) => text.replace(/«.*?»/gs, MARKER)),
  );
});

test('a number in JSON is masked whatever its sign and zeros, and no other number is', () => {
  const reply = parseJson('[48213,-48213,148213,48213.5,4.8213,{"owner":{"number":48213}},900719925474048213]');
  expect(JSON.stringify(redactorOf('+0048213').value(reply))).toBe(
    `["${MARKER}","${MARKER}",148213,48213.5,4.8213,{"owner":{"number":"${MARKER}"}},900719925474048213]`,
  );
  expect(redactorOf('007').value({ field: 7, total: 7 })).toEqual({ field: MARKER, total: 7 });
  expect(redactorOf('true').value({ Field: true, paid: true })).toEqual({ Field: MARKER, paid: true });
});

test('an encoded file stays whole, even if it holds the value, or spells it by chance', () => {
  const noise = Array.from({ length: 8 }, (_, part) => hash('sha512', String(part), 'base64').slice(0, 84)).join('');
  for (const [value, file] of [
    ['ann@example.com', btoa('name,email\nAnn,ann@example.com\n')],
    ['ann@example.com', Buffer.from('To: ann@example.com.').toString('hex')],
    ['Ann', `${noise}+aNN/${noise}`],
    ['Ann', `${noise}+aNN/${noise}`.replace(/.{76}/g, '$&\r\n')],
    ['48213', `${noise}/48213+${noise}`.replaceAll('+', '-').replaceAll('/', '_')],
  ])
    expect(redactorOf(value).text(file)).toBe(file);
  expect(redactorOf('Ann').text(`${noise} Ann ${noise}`)).toBe(`${noise} ${MARKER} ${noise}`);
});

test('of a long text, any large part is masked', () => {
  const note = Array.from({ length: 900 }, (_, index) => `word${index}`).join(' ');
  expect(redactorOf(note).text(`(${note.toUpperCase()})`)).toBe(`(${MARKER})`);
  expect(redactorOf(note).text(note.slice(1000, 3000))).not.toContain('word250 ');
});

const word = fc.stringMatching(/^[a-zéøßжя]{3,9}$/).filter((text) => !/^(true|false|null)$/.test(text));
const digits = fc.stringMatching(/^[1-9]\d{6,14}$/);
const values = fc.oneof(
  word,
  digits,
  fc.tuple(word, word).map((names) => names.join(' ')),
  fc.stringMatching(/^[a-z]{2,8}@[a-z]{2,8}\.test$/),
  fc.stringMatching(/^[A-Z]{2}\d{10,20}$/),
);

test('no leak: a value is masked in any case, spacing, escaping and place', async () => {
  const spacings = [
    String,
    (text) => text.replaceAll(' ', '\n\t'),
    (text) => text.replaceAll(' ', ''),
    (text) => (/\d/.test(text) ? text.replace(/.{4}(?=.)/g, '$& ') : text),
    (text) => text.replace(/^\d+$/, '+00$&'),
  ];
  const casings = [String, (text) => text.toUpperCase(), (text) => text.normalize('NFD')];
  const escapes = [String, encodeURIComponent, (text) => JSON.stringify(text).slice(1, -1)];
  const edge = fc.constantFrom('', ' ', '\n', '"', '=', ',', '/', '<', '>', '、', '的');
  const change = (all) => fc.constantFrom(...all);
  await fc.assert(
    fc.property(
      values,
      change(spacings),
      change(casings),
      change(escapes),
      edge,
      edge,
      (value, space, recase, write, ...[left, right]) => {
        expect(redactorOf(value).text(write(left + recase(space(value)) + right))).toBe(
          write(left) + MARKER + write(right),
        );
      },
    ),
    { seed: 1, numRuns: 1500 },
  );
});

test('no corruption: a longer word, number or address is left as it is, and so is all other data', async () => {
  const more = fc.stringMatching(/^[b-z1-9é]{1,3}$/);
  await fc.assert(
    fc.property(values, more, fc.constantFrom(String, encodeURIComponent), (value, extra, write) => {
      const text = write(`${extra}${value} | ${value}${extra}`);
      expect(redactorOf(value).text(text)).toBe(text);
    }),
    { seed: 1, numRuns: 1000 },
  );
  await fc.assert(
    fc.property(values, fc.jsonValue({ stringUnit: 'binary' }), (value, data) => {
      expect(redactorOf(value).value(data)).toBe(data);
    }),
    { seed: 1, numRuns: 300 },
  );
});
