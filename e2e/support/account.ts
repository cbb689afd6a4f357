import type { APIRequestContext } from '@playwright/test';
import { type Installation, runCommand } from './product.ts';

/** An admin's account, with a full API key. */
export interface Account {
  email: string;
  password: string;
  key: string;
}

/** Calls the API with a key, and gives the parsed answer. Rejects, with the problem's text, on an error status. */
export type Api = <Answer = unknown>(method: string, path: string, body?: unknown) => Promise<Answer>;

const password = 'a long test password';

/** Sends a one-time link's token to its route, which also signs the client in, and makes a key. */
async function useLink(client: APIRequestContext, link: string, route: string, fields: object): Promise<string> {
  const { origin, hash } = new URL(link);
  const post = async (path: string, data: object): Promise<{ key: string }> =>
    (await client.post(origin + path, { headers: { origin }, data, failOnStatusCode: true })).json();
  await post(route, { token: hash.slice(1), password, ...fields });
  return (await post('/api/keys', { name: 'For the test' })).key;
}

/** Makes the first account, and signs the client in. It is quicker than the command line. */
export async function setUpAccount(client: APIRequestContext, setupLink: string): Promise<Account> {
  const email = 'admin@example.com';
  return { email, password, key: await useLink(client, setupLink, '/api/setup', { email }) };
}

/** Makes the account that this address was invited to, and signs the client in. */
export async function acceptInvite(client: APIRequestContext, link: string, email: string): Promise<Account> {
  return { email, password, key: await useLink(client, link, '/api/auth/use-link', {}) };
}

/** Adds an admin through the command line. */
export async function addAccount(installation: Installation, email = 'admin@example.com'): Promise<Account> {
  await runCommand(installation, ['user', 'add', email, '--admin', '--password-stdin'], password);
  return { email, password, key: await runCommand(installation, ['key', 'create', email]) };
}

/** The API at this URL, as the key's owner. */
export function apiAt(url: string, key: string): Api {
  return async (method, path, body) => {
    const response = await fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${key}`, ...(body !== undefined && { 'content-type': 'application/json' }) },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  };
}
