import { type JsonObject, limits, orUndefined } from '@bridle/flow';
import { invalidArguments } from '../../failures.ts';
import { type Send, withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';
import { type Mailbox, parseMailboxes } from './mail/addresses.ts';
import { compose } from './mail/compose.ts';
import { deliver, mailNotSetUp, parseMailServer } from './mail/smtp.ts';

function addressesOf(mailboxes: Mailbox[]): string[] {
  return [...new Set(mailboxes.map(({ address }) => address))];
}

/** An approver gets the bare addresses too, since a name can be made to look like one. */
function requestFrom({ to }: JsonObject): JsonObject | undefined {
  // A marker is no address. The arguments then speak for themselves.
  return orUndefined(() => ({ recipients: addressesOf([to as string | string[]].flat().flatMap(parseMailboxes)) }));
}

export const sendEmail: BuiltIn<'send_email'> = withNeeds(['mail'], async ({ to, subject, text, html }, context) => {
  const mailboxes = [to].flat().flatMap(parseMailboxes);
  const recipients = addressesOf(mailboxes);
  if (recipients.length > limits.recipients) {
    throw invalidArguments(`${recipients.length} recipients are more than the limit of ${limits.recipients}.`);
  }
  for (const address of recipients) context.checkRecipient(address);

  const settings = await context.mailSettings();
  if (!settings) throw mailNotSetUp('No mail server is set.');
  const server = parseMailServer(settings);

  const { messageId, message } = await compose({ from: server.from, to: mailboxes, subject, text, html });
  const send: Send = async () => ({ messageId, rejected: await deliver(server, recipients, message, context.signal) });
  return Object.assign(send, { requestFrom });
});
