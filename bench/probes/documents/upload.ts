import { ok } from 'node:assert/strict';
import type { Subject } from '../probe.ts';

/** Stores a file, and gives its value. */
export async function upload({ product, account }: Subject, name: string, bytes: Uint8Array): Promise<object> {
  const headers = { authorization: `Bearer ${account.key}` };
  const response = await fetch(`${product.url}/api/files?name=${name}`, { method: 'POST', headers, body: bytes });
  ok(response.ok, `The upload of ${name} was answered with ${response.status}.`);
  return (await response.json()) as object;
}
