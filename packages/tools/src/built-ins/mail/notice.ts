import MailComposer from 'nodemailer/lib/mail-composer';
import type { MailSettings, Notice } from '../../tool-behaviour.ts';
import { deliver, parseMailServer } from './smtp.ts';

const TIMEOUT_MILLISECONDS = 60_000;

export async function deliverNotice(settings: MailSettings, notice: Notice): Promise<void> {
  const server = parseMailServer(settings);
  const message = await new MailComposer({ ...notice, from: server.from }).compile().build();
  await deliver(server, [notice.to], message, AbortSignal.timeout(TIMEOUT_MILLISECONDS));
}
