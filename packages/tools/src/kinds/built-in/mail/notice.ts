import { BridleError } from '@bridle/flow';
import type { MailSettings } from '../../../needs/mail.ts';
import { compose } from './compose.ts';
import { deliver, parseMailServer } from './smtp.ts';

/** A mail of Bridle's own, to one bare address. */
export interface Notice {
  to: string;
  subject: string;
  text: string;
}

const TIMEOUT_MILLISECONDS = 60_000;

export async function deliverNotice(settings: MailSettings, notice: Notice, signal: AbortSignal): Promise<void> {
  const server = parseMailServer(settings);
  const message = compose({ ...notice, from: server.from });
  const late = new AbortController();
  const tooSlow = new BridleError('timeout', 'The mail server did not answer within a minute.');
  using _timer = setTimeout(() => late.abort(tooSlow), TIMEOUT_MILLISECONDS);
  await deliver(server, [notice.to], message, AbortSignal.any([signal, late.signal]));
}
