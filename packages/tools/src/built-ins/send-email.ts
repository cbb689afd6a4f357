import { limits } from '@bridle/flow';
import MailComposer from 'nodemailer/lib/mail-composer';
import { invalidArguments } from '../failures.ts';
import type { BuiltIn } from './built-in.ts';
import { parseMailboxes } from './mail/addresses.ts';
import { deliver, mailNotSetUp, parseMailServer } from './mail/smtp.ts';

export const sendEmail: BuiltIn<'send_email'> = async ({ to, subject, text, html }, context) => {
  const mailboxes = [to].flat().flatMap(parseMailboxes);
  const recipients = [...new Set(mailboxes.map(({ address }) => address))];
  if (recipients.length > limits.recipients) {
    throw invalidArguments(`${recipients.length} recipients are more than the limit of ${limits.recipients}.`);
  }
  for (const address of recipients) context.checkRecipient(address);

  const settings = await context.mailSettings();
  if (!settings) throw mailNotSetUp('No mail server is set.');
  const server = parseMailServer(settings);

  const content = { from: server.from, to: mailboxes, subject, text, html };
  const composed = new MailComposer({ ...content, disableFileAccess: true, disableUrlAccess: true }).compile();
  const messageId = composed.messageId();
  const message = await composed.build();
  return async () => ({ messageId, rejected: await deliver(server, recipients, message, context.signal) });
};
