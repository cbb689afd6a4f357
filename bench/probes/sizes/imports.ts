import { equal, ok } from 'node:assert/strict';
import { type Case, prose } from '../growth.ts';
import { numbers, type Subject } from '../probe.ts';

function openApiOf(operations: number): string {
  const id = { name: 'id', in: 'path', required: true, schema: { type: 'string' } };
  const requestBody = { content: { 'application/json': { schema: { $ref: '#/components/schemas/Order' } } } };
  const paths = numbers(operations).map((index) => [
    `/things${index}/{id}`,
    { put: { operationId: `put${index}`, description: prose(400), parameters: [id], requestBody, responses: {} } },
  ]);
  return JSON.stringify({
    openapi: '3.1.0',
    info: { title: 'Things', version: '1' },
    servers: [{ url: 'https://api.example.com' }],
    paths: Object.fromEntries(paths),
    components: { schemas: { Order: { type: 'object', properties: { note: { type: 'string' } } } } },
  });
}

async function importing({ api }: Subject, source: object, lastName: string): Promise<void> {
  const { parameters } = await api<{ parameters: { name: string }[] }>('POST', '/api/tools/imported/import', source);
  ok(
    parameters.some(({ name }) => name === lastName),
    `No parameter is named ${lastName}.`,
  );
}

export const importCases: Case[] = [
  {
    label: 'Importing a cURL command with # fields',
    size: 4,
    async prepare(fields, subject) {
      const body = JSON.stringify(Object.fromEntries(numbers(fields).map((index) => [`field${index}`, prose(40)])));
      return () =>
        importing(subject, { curl: `curl https://api.example.com/orders --json '${body}'` }, `field${fields - 1}`);
    },
  },
  {
    label: 'Listing the # operations of an OpenAPI document',
    size: 50,
    async prepare(count, { api }) {
      const openapi = openApiOf(count);
      return async () =>
        equal((await api<{ items: [] }>('POST', '/api/openapi-operations', { openapi })).items.length, count);
    },
  },
  {
    label: 'Importing one of # operations',
    size: 50,
    async prepare(count, subject) {
      const openapi = openApiOf(count);
      return () => importing(subject, { openapi, operation: 'put7' }, 'note');
    },
  },
];
