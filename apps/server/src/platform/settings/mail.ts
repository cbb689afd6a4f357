import type { MailSettings } from '@bridle/tools';
import type { Services } from '../services.ts';

export const MAIL_SETTING = 'mail';

/** The mail server: the stored one, or else the environment's. */
export async function mailSettings({ store, environment }: Services): Promise<MailSettings | undefined> {
  return (await store.settings.get<MailSettings>(MAIL_SETTING)) ?? environment.mail;
}
