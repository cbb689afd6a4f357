import { expect, test } from 'vitest';
import { draftOperation } from './import-operation.ts';
import { servedFrom } from './served-from.ts';

const paths = { '/pets': { get: { security: [{ token: [] }] } } };
const components = { securitySchemes: { token: { type: ' HTTP ', scheme: 'Bearer' } } };

test.each([
  ['https://api.test/v1', 'https://api.test'],
  ['api.test/v1', 'https://api.test'],
  ['//api.test', 'http://api.test'],
  ['{base}/v1', undefined],
  ['../v1', 'http://docs.test'],
])('in a fetched document, the server %s gives the host %s', (url, host) => {
  const document = servedFrom({ openapi: '3.1.0', servers: [{ url }], paths, components }, 'http://docs.test/a/b.json');
  expect(draftOperation(document, 'GET /pets').tool.parameters).toMatchObject([
    host ? { example: host } : { placeholder: '<HOST>' },
    { name: 'Authorization', class: 'secret' },
  ]);
});
