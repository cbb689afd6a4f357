import { expect, test } from 'vitest';
import { oneStep, set } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';

const user = await (await startBridle()).account();
const echo = await user.publish(oneStep(set('{{ input }}')));
const clean = '{\n  "name": "Zoë"\n}';
const types = ['application/json', 'application/x-www-form-urlencoded'];

test.each(types)('a body as Windows saves it is read as the clean one, sent as %s', async (type) => {
  const saved = `\uFEFF${clean.replaceAll('\n', '\r\n')}\r\n\r\n`;
  for (const encoding of ['utf8', 'utf16le'])
    expect((await user.call(echo, Buffer.from(saved, encoding), { 'content-type': type })).body).toEqual({
      name: 'Zoë',
    });
});

test.each([
  ['Markdown fence', `\`\`\`json\n${clean}\n\`\`\``],
  ['no comments', `// exported\n${clean}`],
  ['Remove the comma', '{"a": [1, 2,\n]}'],
  ['no NaN', '{"a": NaN}'],
  ['true, false or null', '{"a": True}'],
  ['straight double quotes', '{“a”: 1}'],
  ['no-break space', '{"a":\u00a01}'],
  ['UTF-16', Buffer.from('{"a": 1}', 'utf16le')],
  ['not UTF-8', Buffer.from(clean, 'latin1')],
])('a body that is not JSON is refused with “%s”', async (cause, body) => {
  for (const type of types)
    expect((await user.call(echo, body, { 'content-type': type })).body.detail).toContain(cause);
});

test.each([
  ['Markdown fence', '```yaml\nopenapi: 3.0.3\npaths: {}\n```'],
  ['comment at its top', '// exported\n{\n  "openapi": "3.0.3",\n  "paths": {}\n}'],
  ['no-break spaces', 'openapi:\u00a03.0.3\npaths: {}'],
])('a pasted OpenAPI document is refused with “%s”', async (cause, openapi) => {
  expect((await user.request('POST', '/api/openapi-operations', { openapi })).body.detail).toContain(cause);
});
