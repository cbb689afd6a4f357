import { visibleField } from '@bridle/api';
import { asText, type JsonObject, limits } from '@bridle/flow';
import { audited } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { invalid, parseRequest } from '../../platform/http/parse-request.ts';

/** The fields as they are stored: in order, so that the same values are no change. */
export function storedFields(id: string, { id: given, ...fields }: JsonObject): JsonObject {
  if (!/^[!-~](?:[ -~]{0,253}[!-~])?$/.test(id))
    invalid('A customer’s id goes in a header: up to 255 printable ASCII characters.');
  if (given !== undefined && asText(given) !== id)
    invalid('fields.id: customer.id is always the customer’s own id. Use another name.');
  const kept = Object.entries(fields).filter(([, value]) => value !== null);
  if (kept.length > limits.customerFields) invalid(`A customer has at most ${limits.customerFields} fields.`);
  return Object.fromEntries(kept.sort(([a], [b]) => a.localeCompare(b)));
}

/** Lets prompts and templates read a field of every customer. */
export function showField(scope: Scope, field: string): Promise<{ name: string }> {
  const { name } = parseRequest(visibleField, { name: field }, 'The path');
  return audited(scope, async ({ data, audit }) => {
    const visible = new Set([...(await data.customers.visibleFields()), name]);
    if (visible.size > limits.customerFields) invalid(`At most ${limits.customerFields} fields can be visible.`);
    await data.customers.showField(name);
    audit('customer.field_shown', name);
    return { name };
  });
}
