import { BridleError } from '@bridle/flow';
import { createOwnResetLink, findAccount, useUpLink } from '@bridle/store';
import type { Exchange } from '../../platform/http/handler.ts';
import type { Services } from '../../platform/services.ts';
import { mailSettings } from '../../platform/settings/mail.ts';
import { mayAskForPassword } from '../sign-in/password-sign-in.ts';
import { ssoSettings } from '../sign-in/sso-settings.ts';
import { countResetRequest } from './guesses.ts';
import { forgottenMail, sendLink } from './link-mails.ts';

/**
 * A stranger chooses a request's Host, so the link is always to the server's own address. Without BRIDLE_URL that is the
 * one it listens on, which is of use only to someone who came by it.
 */
export async function canMailResets({ services, incoming }: Exchange): Promise<boolean> {
  if (services.site.originOf(incoming) !== services.site.appUrl) return false;
  return (await mailSettings(services)) !== undefined && !(await ssoSettings(services.store))?.required;
}

async function mailReset(services: Services, email: string): Promise<void> {
  const { store, site } = services;
  if (!(await mayAskForPassword(store, email))) return;
  const made = await store.transaction(async ({ database }) => {
    const account = await findAccount(database, 'email', email);
    return account && createOwnResetLink(database, account);
  });
  if (!made) return;
  const { mailError } = await sendLink(services, site.appUrl, made, forgottenMail);
  if (mailError === null) return;
  // So that they can ask again at once.
  await useUpLink(store.database, made);
  throw new BridleError('mail_failed', `A link for a forgotten password could not be mailed. ${mailError}`);
}

/** Answers before it looks for the account, so that neither the answer nor its time says whether there is one. */
export async function askForReset(exchange: Exchange, email: string): Promise<void> {
  const { services, outgoing } = exchange;
  if (!(await canMailResets(exchange)))
    throw new BridleError(
      'invalid_request',
      'This server cannot mail you a link. Ask an admin to reset your password.',
    );
  await countResetRequest(exchange);
  outgoing.once('close', () => void mailReset(services, email).catch(services.onError));
}
