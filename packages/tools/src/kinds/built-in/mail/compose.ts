import MailComposer from 'nodemailer/lib/mail-composer';
import { encodeWord } from 'nodemailer/lib/mime-funcs';
import type { Mailbox } from './addresses.ts';

export interface MailContent {
  from: Mailbox;
  to: Mailbox[] | string;
  subject: string;
  text?: string;
  html?: string;
}

const FOLD_AT = 52;

/** A reader would decode text that looks like `=?utf-8?B?…?=`, and show something other than what was approved. */
function asHeaderText(text: string): string {
  return text.includes('=?') ? encodeWord(text.replace(/\r?\n|\r/g, ' '), 'B', FOLD_AT) : text;
}

/** The message is in UTF-8, and some readers believe a page's own declaration over the message's. */
function declaringUtf8(html: string): string {
  return html.replace(/(<meta\s[^<>]{0,200}?charset\s*=\s*["']?)[\w:.-]+/gi, '$1utf-8');
}

/** A message as it goes to the server. */
export async function compose(content: MailContent): Promise<{ messageId: string; message: Buffer }> {
  const composed = new MailComposer({
    ...content,
    subject: asHeaderText(content.subject),
    html: content.html && declaringUtf8(content.html),
    disableFileAccess: true,
    disableUrlAccess: true,
  }).compile();
  return { messageId: composed.messageId(), message: await composed.build() };
}
