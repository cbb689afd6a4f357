import type { ApiParameter } from './api-parameter.ts';

/** Whether a parameter is the header that the gate writes for an idempotent tool. */
export function isIdempotencyHeader({ in: place, name }: Pick<ApiParameter, 'in' | 'name'>): boolean {
  return place === 'header' && name.toLowerCase() === 'idempotency-key';
}

/** Whether the gate sends a fresh key in place of this parameter's value. */
export function isReplacedKey({ idempotent }: { idempotent: boolean }, parameter: ApiParameter): boolean {
  return idempotent && parameter.class === 'fixed' && isIdempotencyHeader(parameter);
}
