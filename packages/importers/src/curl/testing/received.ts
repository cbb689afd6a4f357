import type { PastedRequest } from '../pasted-request.ts';

/** A request as a server sees it, in the shape of the sample commands' `expect`. */
export interface Received {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string | null;
  form?: string[][];
}

/** What a server would see of a parsed command. */
export function received({ method, url, headers: list, basic, body, multipart }: PastedRequest): Received {
  const headers = new Headers(list.map(({ name, value }): [string, string] => [name, value]));
  if (basic) headers.set('authorization', `Basic ${Buffer.from(`${basic.user}:${basic.password}`).toString('base64')}`);
  if (multipart) headers.set('content-type', 'multipart/form-data');
  const form = multipart?.map(({ name, value }) => [name, value]);
  return { method, url, headers: Object.fromEntries(headers), body: body ?? null, ...(form && { form }) };
}
