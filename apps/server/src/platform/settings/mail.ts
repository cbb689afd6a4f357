import type { MailSummary } from '@bridle/api';
import type { Store } from '@bridle/store';
import type { MailSettings } from '@bridle/tools';
import { invalid } from '../http/parse-request.ts';

export const MAIL_SETTING = 'mail';

/** `subject` names where the settings came from. The URL holds a password, so no message quotes it. */
export function checkMailSettings({ url, from }: MailSettings, subject: string): void {
  const parsed = URL.parse(url);
  if (!parsed?.hostname || !/^smtps?:$/.test(parsed.protocol))
    invalid(`${subject} must look like smtp://user:password@host:587, with the password percent-encoded.`);
  if (!/^[^\r\n]*[^\s@]@[^\s@]+$/.test(from))
    invalid(`${subject} needs a sender, such as Bridle <bridle@example.com>.`);
}

/** The mail server: the stored one, or else the environment's. */
export class Mail {
  readonly #store: Store;
  readonly #fromEnvironment: MailSettings | undefined;

  constructor(store: Store, fromEnvironment: MailSettings | undefined) {
    this.#store = store;
    this.#fromEnvironment = fromEnvironment;
  }

  async settings(): Promise<MailSettings | undefined> {
    return (await this.#store.settings.get<MailSettings>(MAIL_SETTING)) ?? this.#fromEnvironment;
  }

  async summary(isAdmin: boolean): Promise<MailSummary> {
    const settings = await this.settings();
    if (!settings) return { source: null, url: null, from: null };
    const url = Object.assign(new URL(settings.url), { password: '' });
    const source = settings === this.#fromEnvironment ? 'environment' : 'settings';
    return { source, url: isAdmin ? url.href : null, from: settings.from };
  }
}
