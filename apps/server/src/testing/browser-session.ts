import { createHmac } from 'node:crypto';
import { Secret } from 'otpauth';
import { expect } from 'vitest';
import { cookieJar } from './cookie-jar.ts';
import { PASSWORD } from './harness.ts';

/** An authenticator app's code, `steps` from now. */
export function codeOf(secret, steps = 0) {
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(Math.floor(Date.now() / 30_000) + steps, 4);
  const digest = createHmac('sha1', Secret.fromBase32(secret).bytes).update(counter).digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

/** Someone who calls the API with cookies, and no key. */
export function newBrowser(bridle) {
  const jar = cookieJar();
  const browser = {
    request: async (method, path, body?, caller = bridle.withKey()) =>
      jar.take(await caller.request(method, path, body, jar.headers())),
    async ok(method, path, body?) {
      const answer = await browser.request(method, path, body);
      expect(answer.status, answer.text).toBeLessThan(300);
      return answer.body;
    },
    who: async () => (await browser.ok('GET', '/api/session')).account?.email,
    signIn: async ({ email }, code?, password = PASSWORD) =>
      (await browser.request('POST', '/api/auth/sign-in/email', { email, password, code })).body,
    /** Goes to the provider, and gives the query that it is sent back with. */
    visit: async (provider, user) => provider.logIn((await browser.ok('POST', '/api/auth/sso/start', {})).url, user),
    finish: async (query) => (await browser.request('POST', '/api/auth/sso/finish', { query })).body,
    sso: async (provider, user) => browser.finish(await browser.visit(provider, user)),
    confirm: async ({ ticket }, proof) =>
      (await browser.request('POST', '/api/auth/sso/confirm', { ticket, ...proof })).body,
    /** Turns a second factor on with the last step's code, which leaves this step's and the next one's. */
    async enrol() {
      const { secret } = await browser.ok('POST', '/api/auth/second-factor', { password: PASSWORD });
      return { secret, ...(await browser.ok('POST', '/api/auth/second-factor/confirm', { code: codeOf(secret, -1) })) };
    },
  };
  return browser;
}

/** The audit log's entries about something, the oldest first. */
export async function actionsOn(admin, text) {
  const { items } = await admin.ok('GET', `/api/audit?limit=200&q=${encodeURIComponent(text)}`);
  return items.map(({ action }) => action).reverse();
}
