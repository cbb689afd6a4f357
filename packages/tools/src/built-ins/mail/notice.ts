import { BridleError } from '@bridle/flow';
import MailComposer from 'nodemailer/lib/mail-composer';
import type { MailSettings, Notice } from '../../tool-behaviour.ts';
import { deliver, parseMailServer } from './smtp.ts';

const TIMEOUT_MILLISECONDS = 60_000;

export async function deliverNotice(settings: MailSettings, notice: Notice, signal: AbortSignal): Promise<void> {
  const server = parseMailServer(settings);
  const message = await new MailComposer({ ...notice, from: server.from }).compile().build();
  const late = new AbortController();
  const tooSlow = new BridleError('timeout', 'The mail server did not answer within a minute.');
  using _timer = setTimeout(() => late.abort(tooSlow), TIMEOUT_MILLISECONDS);
  await deliver(server, [notice.to], message, AbortSignal.any([signal, late.signal]));
}
