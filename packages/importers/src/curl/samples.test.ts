import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseCurl } from './parse-curl.ts';
import { received } from './testing/received.ts';

// Each `expect` is what curl 7.88 sent to a local server.
const samples = ['curl', 'options'].flatMap((name) =>
  readFileSync(new URL(`./testing/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);

const causes = {
  'unbalanced quote': 'unbalanced quote',
  'no URL': 'no URL',
  '@file body': '@file',
  'command substitution': 'command substitution',
  'not curl': 'not a curl command',
};

const leftOut = {
  'chrome-bash-1': ['priority', 'referer', 'sec-ch-ua', 'sec-ch-ua-mobile', 'sec-ch-ua-platform', 'sec-fetch-mode'],
  'chrome-cmd-1': ['sec-ch-ua-platform'],
  'firefox-1': ['accept-encoding', 'sec-fetch-dest', 'te'],
};

test.each(samples.filter((sample) => sample.expect))('$id makes the request that curl made', (sample) => {
  const headers = { ...sample.expect.headers };
  const request = parseCurl(sample.command);
  for (const name of [...(leftOut[sample.id] ?? []), ...(headers.connection ? ['connection'] : [])]) {
    expect(request.notes.join().toLowerCase()).toMatch(new RegExp(` ${name}[,.]`));
    delete headers[name];
  }
  const format = /not a form, so it is sent as (\S+)\./.exec(request.notes.join(' '))?.[1];
  if (format) headers['content-type'] = format;
  expect(received(request)).toEqual({ ...sample.expect, headers });
  if (sample.secrets)
    expect(request.variables).toEqual((sample.placeholders ?? []).filter((text) => /^[$%]/.test(text)));
});

test.each(samples.filter((sample) => sample.refuse))('$id is refused: $refuse', (sample) => {
  expect(() => parseCurl(sample.command)).toThrow(causes[sample.refuse]);
});
