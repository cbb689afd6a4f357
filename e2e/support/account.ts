import type { BrowserContext } from '@playwright/test';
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

/** Makes the first account with the one-time link, which also signs the browser in. It is quicker than the command line. */
export async function setUpAccount({ request }: BrowserContext, setupLink: string): Promise<Account> {
  const { origin, hash } = new URL(setupLink);
  const post = async (path: string, data: object): Promise<{ key: string }> =>
    (await request.post(origin + path, { headers: { origin }, data, failOnStatusCode: true })).json();
  const email = 'admin@example.com';
  await post('/api/setup', { token: hash.slice(1), email, password });
  return { email, password, key: (await post('/api/keys', { name: 'For the test' })).key };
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
