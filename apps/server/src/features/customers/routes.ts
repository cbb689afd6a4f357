import type { customerRoutes } from '@bridle/api';
import { customerSummary, notFound } from '@bridle/store';
import { audited } from '../../platform/audit.ts';
import type { Handlers } from '../../platform/http/handler.ts';
import { showField, storedFields } from './customer-fields.ts';
import { eraseCustomer } from './erase-customer.ts';

export const customerHandlers: Handlers<typeof customerRoutes> = {
  'GET /api/customers': ({ data, query }) => data.customers.list(query),

  async 'GET /api/customers/:id'({ data, params: { id } }) {
    return customerSummary(id, (await data.customers.open(id)) ?? notFound('customer', id));
  },

  'PUT /api/customers/:id': ({ data, params: { id }, body }) =>
    data.customers.update(id, () => storedFields(id, body.fields)),

  'PATCH /api/customers/:id': ({ data, params: { id }, body }) =>
    data.customers.update(id, (stored) =>
      storedFields(id, { ...(stored ?? notFound('customer', id)), ...body.fields }),
    ),

  async 'GET /api/customers/:id/tests'({ data, params }) {
    return { items: await data.testCases.ofCustomer(params.id), next: null };
  },

  'DELETE /api/customers/:id': (request) => eraseCustomer(request, request.params.id),

  async 'GET /api/visible-fields'({ data }) {
    const names = await data.customers.visibleFields();
    return { items: names.map((name) => ({ name })), next: null };
  },

  'PUT /api/visible-fields/:name': (request) => showField(request, request.params.name),

  'DELETE /api/visible-fields/:name': (request) =>
    audited(request, async ({ data, audit }) => {
      await data.customers.hideField(request.params.name);
      audit('customer.field_hidden', request.params.name);
    }),
};
