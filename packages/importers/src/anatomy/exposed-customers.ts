import { type ApiParameter, asText, type ReviewedTool, reviewOf } from '@bridle/flow';
import { pathKeys } from '@bridle/flow/credentials';
import type { Stretch } from '../stretch.ts';
import { CustomerValues, isUniqueToCustomer } from './customer-values.ts';
import { customersInText } from './customers-in-text.ts';
import { findDecoded } from './decoded-text.ts';

export const CHOSEN = 'Chosen in the review';

/** Whether an address in this place is the author's own: their login, or a message's sender. */
export function isAuthorsOwn({ in: place, name }: Pick<ApiParameter, 'in' | 'name'>): boolean {
  return place === 'auth' || pathKeys(name).some((key) => /^(?:from|sender|reply_to|user_agent)(?:_|$)/.test(key));
}

/** The values that these parameters give of a customer, and that are too particular to stand elsewhere by chance. */
export function customerValuesOf(parameters: readonly ApiParameter[]): CustomerValues {
  const values = parameters.map(({ field, example }) => [field ?? '', asText(example)] as const);
  return new CustomerValues(values.filter(([field, value]) => field && isUniqueToCustomer(field, value)));
}

function hidesCustomer(text: string, known: CustomerValues): boolean {
  return customersInText(text, known).some(({ as, isInBase64 }) => isInBase64 || as.length > 0);
}

export function isReferer({ in: place, name }: ApiParameter): boolean {
  return place === 'header' && /^referer$/i.test(name);
}

/**
 * Whether a paste brought a fixed value along with the customer's in it, and nobody meant to send that. `pasted` are
 * the values that it gave as the customer's. One that stands alone is where the call is meant to go, as a `bcc` is.
 */
export function isStrayCopy(parameter: ApiParameter, pasted: CustomerValues | undefined): boolean {
  const { in: place, reason, example } = parameter;
  if (isReferer(parameter)) return true;
  if (!pasted || reason === CHOSEN || place === 'host' || isAuthorsOwn(parameter)) return false;
  const text = asText(example);
  const isPart = ({ start, end }: Stretch): boolean => end - start < text.trim().length;
  return pasted.find(text).some(isPart) || hidesCustomer(text, pasted);
}

/**
 * What would send one customer's value for every customer: the parameters at fault, or true for the request's own text.
 * An address that a reviewer can read in a fixed value may be the shop's, but not one that an encoding hides.
 */
export function exposedCustomers(tool: ReviewedTool, secretValue: (name: string) => string): ApiParameter[] | boolean {
  const known = customerValuesOf(tool.parameters);
  const repeats = (text: string): boolean => findDecoded(text, (layer) => known.find(layer)).length > 0;
  const hides = (text: string): boolean => hidesCustomer(text, known);
  const exposed = tool.parameters.filter((parameter) => {
    const { class: kind, in: place, example, secret, reason } = parameter;
    if (place === 'host' || isAuthorsOwn(parameter)) return false;
    if (kind === 'secret') return secret !== undefined && !isLogin(secretValue(secret)) && repeats(secretValue(secret));
    return kind === 'fixed' && (repeats(asText(example)) || (reason !== CHOSEN && hides(asText(example))));
  });
  const literal = reviewOf(tool).literalRequest?.(tool);
  if (exposed.length > 0 || !literal) return exposed;
  // Elsewhere the request's own encoding would pass for hiding.
  const headers = literal.headers.filter(({ name }) => !isAuthorsOwn({ in: 'header', name }));
  return repeats(JSON.stringify(literal)) || headers.some(({ value }) => hides(value));
}

/** Basic authentication's `user:password`, whose user is the author. */
export function isLogin(secret: string): boolean {
  return /^[\w+/]+=*$/.test(secret) && /^[^\s:{"]+:(?!\/\/|\d+$)\S*$/.test(Buffer.from(secret, 'base64').toString());
}
