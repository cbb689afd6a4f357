import { type FakeProvider, type FakeReply, type Respond, startFakeProvider } from '@bridle/models/testing';
import type { Locator, Page } from '@playwright/test';
import { test as base, expect } from './fixtures.ts';

export { expect };

/** Connects the provider "fake", which gives these replies in order or asks this function. */
type Connect = (replies: FakeReply[] | Respond) => Promise<FakeProvider>;

/** A test whose account can connect a fake model, and whose server may reach loopback. */
export const test = base.extend<{ connect: Connect }>({
  bridleEnv: { BRIDLE_ALLOW_HOSTS: '127.0.0.1' },

  async connect({ signedIn }, use) {
    const started: FakeProvider[] = [];
    await use(async (replies) => {
      const respond: Respond = Array.isArray(replies) ? (_, index) => replies[index] ?? { text: 'More' } : replies;
      const provider = await startFakeProvider('openai-compatible', respond);
      started.push(provider);
      await signedIn.api('PUT', '/api/providers/fake', { kind: 'openai-compatible', baseUrl: provider.baseUrl });
      return provider;
    });
    await Promise.all(started.map((provider) => provider.close()));
  },
});

interface ChatScreen {
  messages: Locator;
  button(name: string): Locator;
  card(name: string): Locator;
  say(text: string): Promise<void>;
  enable(...titles: string[]): Promise<void>;
}

/** The parts of a conversation on this page. */
export function chatOn(page: Page): ChatScreen {
  const messages = page.getByRole('region', { name: 'Messages' });
  const button = (name: string): Locator => page.getByRole('button', { name, exact: true });
  return {
    messages,
    button,
    card: (name) => messages.getByRole('region', { name, exact: true }),
    async say(text) {
      await page.getByRole('textbox', { name: 'Message' }).fill(text);
      await button('Send').click();
    },
    async enable(...titles) {
      await page.getByRole('button', { name: /^Tools/ }).click();
      for (const name of titles) await page.getByRole('switch', { name, exact: true }).check();
      await page.keyboard.press('Escape');
    },
  };
}
