import { type customerRoutes, visibleField } from '@bridle/api';
import { asText, BridleError, type JsonObject, limits } from '@bridle/flow';
import { customerSummary, notFound } from '@bridle/store';
import type { Handlers } from '../../platform/http/handler.ts';
import { parseRequest } from '../../platform/http/parse-request.ts';
import { eraseCustomer } from './erase-customer.ts';

/** The fields as they are stored: in order, so that the same values are no change. */
function toStore(id: string, { id: given, ...fields }: JsonObject): JsonObject {
  if (!/^[!-~](?:[ -~]{0,253}[!-~])?$/.test(id)) {
    throw new BridleError('invalid_request', 'A customer’s id goes in a header: up to 255 printable ASCII characters.');
  }
  if (given !== undefined && asText(given) !== id) {
    throw new BridleError(
      'invalid_request',
      'fields.id: customer.id is always the customer’s own id. Use another name.',
    );
  }
  const kept = Object.entries(fields).filter(([, value]) => value !== null);
  if (kept.length > limits.customerFields)
    throw new BridleError('invalid_request', `A customer has at most ${limits.customerFields} fields.`);
  return Object.fromEntries(kept.sort(([a], [b]) => a.localeCompare(b)));
}

export const customerHandlers: Handlers<typeof customerRoutes> = {
  'GET /api/customers': ({ data, query }) => data.customers.list(query),

  async 'GET /api/customers/:id'({ data, params: { id } }) {
    return customerSummary(id, (await data.customers.open(id)) ?? notFound('customer', id));
  },

  'PUT /api/customers/:id': ({ data, params: { id }, body }) =>
    data.customers.update(id, () => toStore(id, body.fields)),

  'PATCH /api/customers/:id': ({ services, principal, params: { id }, body }) =>
    services.store
      .of(principal.workspace)
      .customers.update(id, (stored) => toStore(id, { ...(stored ?? notFound('customer', id)), ...body.fields })),

  async 'GET /api/customers/:id/tests'({ data, params }) {
    return { items: await data.testCases.ofCustomer(params.id), next: null };
  },

  'DELETE /api/customers/:id': (request) => eraseCustomer(request, request.params.id),

  async 'GET /api/visible-fields'({ data }) {
    const names = await data.customers.visibleFields();
    return { items: names.map((name) => ({ name })), next: null };
  },

  async 'PUT /api/visible-fields/:name'({ data, params }) {
    const { customers } = data;
    const { name } = parseRequest(visibleField, params, 'The path');
    const visible = new Set([...(await customers.visibleFields()), name]);
    if (visible.size > limits.customerFields)
      throw new BridleError('invalid_request', `At most ${limits.customerFields} fields can be visible.`);
    await customers.showField(name);
    return { name };
  },

  'DELETE /api/visible-fields/:name': ({ data, params }) => data.customers.hideField(params.name),
};
