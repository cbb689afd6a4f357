import type { InvitedWorkspace, OneTimeLink } from '@bridle/api';
import { toBridleError } from '@bridle/flow';
import type { AccountLink, NewLink } from '@bridle/store';
import { sendNotice } from '@bridle/tools';
import type { Services } from '../../platform/services.ts';
import { mailSettings } from '../../platform/settings/mail.ts';

/** An admin waits for it. */
const MAIL_MILLISECONDS = 15_000;

/** What a mail says around its link. */
export interface LinkMail {
  kind: AccountLink['kind'];
  subject: string;
  opening: string;
  closing?: string;
}

export function inviteMail(by: string, workspace: InvitedWorkspace | null): LinkMail {
  const place = workspace ? `the workspace "${workspace.name}" in Bridle, as ${workspace.role}` : 'Bridle';
  return {
    kind: 'invite',
    subject: `${by} invited you to Bridle`,
    opening: `${by} invited you to ${place}. Create your account here:`,
  };
}

export function resetMail(by: string): LinkMail {
  return {
    kind: 'reset',
    subject: 'Choose a new password for Bridle',
    opening: `${by} has reset your password. Choose a new one here:`,
  };
}

export const forgottenMail: LinkMail = {
  kind: 'reset',
  subject: 'Choose a new password for Bridle',
  opening: 'Someone asked for a new password for your account. Choose one here:',
  closing: 'If that was not you, do nothing: your password has not changed.',
};

/** Mails a link if there is a mail server. A failure is in the result, since the link works all the same. */
export async function sendLink(
  services: Services,
  origin: string,
  { token, ...made }: NewLink,
  { kind, subject, opening, closing }: LinkMail,
): Promise<OneTimeLink> {
  // The token is in the fragment, which no proxy or log sees.
  const link = `${origin}/${kind}#${token}`;
  const result = { ...made, link, mailed: false, mailError: null };
  const life = `The link works once, until ${made.expiresAt.slice(0, 16).replace('T', ' ')} UTC.`;
  const text = `${[opening, link, life, closing].filter(Boolean).join('\n\n')}\n`;
  const late = AbortSignal.timeout(MAIL_MILLISECONDS);
  try {
    const settings = await mailSettings(services);
    if (!settings) return result;
    await sendNotice(settings, { to: made.email, subject, text }, late);
    return { ...result, mailed: true };
  } catch (error) {
    if (late.aborted) return { ...result, mailError: 'The mail server did not answer in time.' };
    const { code, message } = toBridleError(error);
    if (code === 'internal') services.onError(error);
    return { ...result, mailError: code === 'internal' ? 'Bridle failed. The server’s log has the cause.' : message };
  }
}
