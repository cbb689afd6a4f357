import { anyJson, ExactNumber, listOf, plainName } from '@bridle/flow';
import { z } from 'zod';
import { paging, type Route, timestamp } from './route.ts';

export const customer = z.object({
  id: z.string(),
  fields: z.array(z.string()).describe('Their names. Values are never given back.'),
  updatedAt: timestamp,
});
export type CustomerSummary = z.output<typeof customer>;

const customerTest = z.object({
  id: z.string(),
  name: z.string(),
  flow: z.string().describe('Its flow’s slug.'),
  flowName: z.string(),
});
export type CustomerTest = z.output<typeof customerTest>;

export const visibleField = z.object({ name: plainName });

const fieldValue = anyJson.refine(
  (value) =>
    value instanceof ExactNumber || value === null || (typeof value !== 'object' && String(value).length <= 10_000),
  'A field holds a number, a boolean or a text of up to 10,000 characters',
);
const fields = z.strictObject({
  fields: z.record(plainName, fieldValue).describe('A null one is removed.'),
});

export const customerRoutes = {
  'GET /api/customers': {
    summary: 'List customers, by id',
    permission: 'read',
    query: z.object({ q: z.string().max(255).optional().describe('Part of an id.'), ...paging }),
    response: listOf(customer),
  },
  'GET /api/customers/:id': { summary: 'Read which fields a customer has', permission: 'read', response: customer },
  'PUT /api/customers/:id': {
    summary: 'Store a customer with just these fields',
    permission: 'publish',
    body: fields,
    response: customer,
  },
  'PATCH /api/customers/:id': {
    summary: 'Change these fields of a customer',
    permission: 'publish',
    body: fields,
    response: customer,
  },
  'GET /api/customers/:id/tests': {
    summary: 'List the test cases that were recorded for a customer, which erasing the customer deletes',
    permission: 'read',
    response: listOf(customerTest),
  },
  'DELETE /api/customers/:id': {
    summary:
      'Erase a customer’s values, in pasted requests, pins and tests too, and their runs’ payloads, cancelling runs that have not ended. Their test cases, conversations and notes are deleted. The ledger stays.',
    permission: 'publish',
  },
  'GET /api/visible-fields': {
    summary: 'List the customers’ fields that prompts and templates may read',
    permission: 'read',
    response: listOf(visibleField),
  },
  'PUT /api/visible-fields/:name': {
    summary: 'Let prompts and templates read this field of every customer, and stop masking it',
    permission: 'publish',
    response: visibleField,
  },
  'DELETE /api/visible-fields/:name': {
    summary: 'Hide this field again. Runs of a flow whose prompts or templates read it then fail.',
    permission: 'publish',
  },
} satisfies Record<string, Route>;
