import { asText, BridleError, type JsonObject, limits } from '@bridle/flow';
import { type customerRoutes, visibleField } from '@bridle/flow/api';
import { customerSummary, notFound } from '@bridle/store';
import { eraseCustomer } from '../customers/erase-customer.ts';
import type { Handlers } from '../http/handler.ts';
import { parseRequest } from '../http/parse-request.ts';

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
  'GET /api/customers': ({ services, caller, query }) => services.store.of(caller.account.id).customers.list(query),

  async 'GET /api/customers/:id'({ services, caller, params: { id } }) {
    return customerSummary(
      id,
      (await services.store.of(caller.account.id).customers.open(id)) ?? notFound('customer', id),
    );
  },

  'PUT /api/customers/:id': ({ services, caller, params: { id }, body }) =>
    services.store.of(caller.account.id).customers.update(id, () => toStore(id, body.fields)),

  'PATCH /api/customers/:id': ({ services, caller, params: { id }, body }) =>
    services.store
      .of(caller.account.id)
      .customers.update(id, (stored) => toStore(id, { ...(stored ?? notFound('customer', id)), ...body.fields })),

  async 'GET /api/customers/:id/tests'({ services, caller, params }) {
    return { items: await services.store.of(caller.account.id).testCases.ofCustomer(params.id), next: null };
  },

  'DELETE /api/customers/:id': ({ services, caller, params }) => eraseCustomer(services, caller.account, params.id),

  async 'GET /api/visible-fields'({ services, caller }) {
    const names = await services.store.of(caller.account.id).customers.visibleFields();
    return { items: names.map((name) => ({ name })), next: null };
  },

  async 'PUT /api/visible-fields/:name'({ services, caller, params }) {
    const { customers } = services.store.of(caller.account.id);
    const { name } = parseRequest(visibleField, params, 'The path');
    const visible = new Set([...(await customers.visibleFields()), name]);
    if (visible.size > limits.customerFields)
      throw new BridleError('invalid_request', `At most ${limits.customerFields} fields can be visible.`);
    await customers.showField(name);
    return { name };
  },

  'DELETE /api/visible-fields/:name': ({ services, caller, params }) =>
    services.store.of(caller.account.id).customers.hideField(params.name),
};
