import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCurl } from './parse-curl.ts';

const url = 'https://api.example.com/p';
const signs = [...'ab1 \n\t\'"\\`$^%&|;<>(){}[]#@!*=,:-é🍵“”’–\u00a0'];
const value = fc.string({ unit: fc.constantFrom(...signs), maxLength: 16 });
const settings = { seed: 4, numRuns: 1500 };

function forRuntime(text: string): string {
  return `"${text.replace(/(\\*)("|$)/g, (_, slashes, quote) => slashes + slashes + (quote && '\\"'))}"`;
}

const quotings: [string, string, (text: string) => string][] = [
  ['bash single quotes', ' ', (text) => `'${text.replaceAll("'", "'\\''")}'`],
  ['bash double quotes', ' \\\n', (text) => `"${text.replace(/["\\$`]/g, '\\$&')}"`],
  ['bash bytes', ' ', (text) => `$'${Buffer.from(text).toString('hex').replace(/../g, '\\x$&')}'`],
  [
    'cmd from a browser',
    ' ^\n  ',
    (text) =>
      `^"${text
        .replace(/["\\]/g, '\\$&')
        .replace(/[^\w\s:=',;()*`-]/gu, '^$&')
        .replace(/%(?=\w)/g, '%^')
        .replaceAll('\n', '^\n\n')}^"`,
  ],
  ['cmd doubled quotes', ' ^\n  ', (text) => forRuntime(text).replace(/(?<!^)\\"(?!$)/g, '""')],
  ['PowerShell single quotes', ' `\n  ', (text) => `'${text.replaceAll("'", "''")}'`],
  ['PowerShell double quotes', ' `\n  ', (text) => `"${text.replace(/["`$“”]/g, '`$&')}"`],
];

/** Text that a shell cannot quote this way, or that means something else by convention. */
const ambiguous: Record<string, RegExp> = {
  'cmd doubled quotes': /[%^]/,
  'PowerShell single quotes': /[{[]\s*\\"/,
  'PowerShell double quotes': /[{[]\s*\\("|$)/,
};

test.each(quotings)('values in %s come back exactly', async (name, joint, quote) => {
  const values = fc.array(
    value.filter((text) => !ambiguous[name]?.test(text)),
    { minLength: 1, maxLength: 3 },
  );
  await fc.assert(
    fc.property(values, (texts) => {
      const pasted = [
        `curl ${url}`,
        ...texts.map((text) => `--form-string a=${quote(text)}`.replace('a=^"', '^"a=')),
      ].join(joint);
      expect(parseCurl(pasted).multipart?.map((field) => field.value)).toEqual(texts);
    }),
    settings,
  );
});

test('any text gives a request or a refusal', async () => {
  const pieces = [
    'curl ',
    ` ${url} `,
    ' -d ',
    ' -F a=',
    ' -H ',
    ' -u ',
    ' -G ',
    ' --data-urlencode ',
    '<<E\n',
    '\nE\n',
    "$'",
    '\\x',
    '\\U',
    '`u{',
    '@"\n',
    '\n"@',
    ' ^\n',
    ' `\n',
    ' --% ',
    'set A=',
    '$A',
    '```',
    '\ud800',
    '\u200b',
    '\0',
  ];
  const noise = fc.string({ unit: fc.constantFrom(...signs, ...pieces), maxLength: 14 });
  await fc.assert(
    fc.property(fc.constantFrom('', 'curl ', `curl ${url} -d `), noise, (start, rest) => {
      let outcome: unknown;
      try {
        outcome = parseCurl(start + rest).method;
      } catch (error) {
        outcome = error.code;
      }
      expect(outcome).toMatch(/^(?:[A-Z-]+|invalid_curl)$/);
    }),
    { ...settings, numRuns: 10_000 },
  );
});
