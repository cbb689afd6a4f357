/**
 * An idempotency key that no caller can send, since HTTP drops the spaces before a header's value.
 * Keys are stored, so their form must not change.
 */
export function reservedKey(name: string): string {
  return ` ${name}`;
}
