import { checkValue } from '@bridle/flow/schema';
import { validate } from '@scalar/openapi-parser';
import { expect, test } from 'vitest';
import { PDF, upload } from '../testing/files.ts';
import { flowOf, oneStep, respond, set, start } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const owner = await bridle.account();

async function validDocument(user, path) {
  const document = await user.ok('GET', path);
  const { valid, errors = [] } = await validate(JSON.stringify(document));
  expect({ valid, errors }).toEqual({ valid: true, errors: [] });
  return document;
}

test('the API’s document is valid', async () => {
  const { paths } = await validDocument(bridle.withKey(undefined), '/api/openapi.json');
  expect(paths['/hooks/{token}'].post).toMatchObject({ security: [], tags: ['Webhooks'] });
});

test('a published flow’s document describes what its live version takes and gives, and quotes no template', async () => {
  const part = { type: 'object', properties: { default: { $ref: '#/$defs/name' }, within: { $ref: '#' } } };
  const input = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    $defs: { name: { type: 'string' }, part },
    type: 'object',
    properties: { part: { $ref: '#/$defs/part' } },
  };
  const reply = respond({ echo: '{{ input }}', text: 'Private wording {{ run.id }}', count: 1, list: [] }, 201);
  const slug = await owner.publish(flowOf({ start: start(input), reply }, 'start>reply'));
  await owner.ok('PUT', `/api/flows/${slug}`, oneStep(set('the draft')));
  const limited = bridle.withKey((await owner.ok('POST', '/api/keys', { name: 'Site', flow: slug })).key);

  const document = await validDocument(limited, `/api/flows/${slug}/openapi.json`);
  expect(JSON.stringify(document)).not.toContain('Private wording');
  const { requestBody, responses } = document.paths[`/run/${slug}`].post;
  const takes = { ...requestBody.content['application/json'].schema, components: document.components };
  for (const [sent, status] of [
    [{ part: { default: 'a', within: { part: {} } } }, 201],
    [{ part: { within: { part: { default: 1 } } } }, 422],
  ]) {
    const answer = await limited.call(slug, sent);
    expect([answer.status, checkValue(takes, sent, 'input') === undefined]).toEqual([status, status === 201]);
    if (status === 201)
      expect(checkValue(responses[201].content['application/json'].schema, answer.body, 'output')).toBeUndefined();
  }
  expect(responses[201].content['application/json'].schema.properties.text).toEqual({ type: 'string' });

  await validDocument(owner, `/api/flows/${await owner.publish(flowOf({}, ''))}/openapi.json`);
  await owner.ok('PUT', '/api/flows/unpublished', oneStep(set(1)));
  expect((await owner.request('GET', '/api/flows/unpublished/openapi.json')).body.code).toBe('not_published');
});

test('it describes uploads, and answers that are files or bare text', async () => {
  const file = { type: 'object', format: 'file' };
  async function described(input, config) {
    const slug = await owner.publish(
      flowOf({ start: start(input), reply: { kind: 'respond', config } }, 'start>reply'),
    );
    const document = await validDocument(owner, `/api/flows/${slug}/openapi.json`);
    const { requestBody, responses } = document.paths[`/run/${slug}`].post;
    return { document, takes: requestBody.content, gives: responses[200].content };
  }
  const properties = { scan: file, more: { type: 'array', items: file }, year: { type: 'integer' } };
  const form = await described({ type: 'object', properties }, { value: '{{ input.scan }}' });
  const bytes = { type: 'string', format: 'binary' };
  expect(form.takes['multipart/form-data'].schema.properties).toMatchObject({ scan: bytes, more: { items: bytes } });
  expect(form.gives).toEqual({ '*/*': { schema: bytes } });
  const asJson = { ...form.takes['application/json'].schema, components: form.document.components };
  const scan = await upload(owner, 'a.pdf', PDF);
  expect([{ scan }, { scan: {} }].map((input) => checkValue(asJson, input, 'input') === undefined)).toEqual([
    true,
    false,
  ]);
  expect(form.document.paths['/api/files'].post.responses[201]).toBeDefined();

  const whole = await described(file, { value: '{{ input.name }}', type: 'text/csv; charset=utf-8' });
  expect(Object.keys(whole.takes)).toEqual(['application/octet-stream', 'application/json']);
  expect(whole.gives).toEqual({ 'text/csv': { schema: { type: 'string' } } });
});
