import PostalMime, { type Address } from 'postal-mime';
import { checkMarkupSize } from '../failures.ts';
import { escapeText } from '../markdown.ts';
import type { DocumentSource } from '../options.ts';
import { giveText, type Reader } from '../reader.ts';
import { withUnixLines } from './decode.ts';

type Mailbox = { name: string; address: string };

type Message = {
  from: Mailbox | null;
  to: Mailbox[];
  cc: Mailbox[];
  replyTo: Mailbox[];
  date: string | null;
  subject: string;
  messageId: string | null;
  text: string;
  attachments: { name: string; type: string; bytes: number }[];
};

function mailboxesOf(addresses: Address[] = []): Mailbox[] {
  return addresses.flatMap((entry) => entry.group ?? [entry]).map(({ name, address = '' }) => ({ name, address }));
}

async function messageOf({ bytes }: DocumentSource): Promise<Message> {
  checkMarkupSize(bytes.length, 'The mail');
  const mail = await PostalMime.parse(bytes);
  // The HTML has the tables and the links, and the plain part is often only a stub.
  const markdown = mail.html && (await import('../html/whole-document.ts')).htmlToMarkdown(mail.html);
  return {
    from: mailboxesOf(mail.from && [mail.from])[0] ?? null,
    to: mailboxesOf(mail.to),
    cc: mailboxesOf(mail.cc),
    replyTo: mailboxesOf(mail.replyTo),
    date: mail.date ?? null,
    subject: mail.subject ?? '',
    messageId: mail.messageId ?? null,
    text: markdown || withUnixLines(mail.text ?? '').trim(),
    attachments: mail.attachments.map(({ filename, mimeType, content }) => ({
      name: filename ?? '',
      type: mimeType,
      bytes: Buffer.byteLength(content),
    })),
  };
}

function markdownOf({ from, to, cc, date, subject, attachments, text }: Message): string {
  const list = (mailboxes: Mailbox[]): string =>
    mailboxes.map(({ name, address }) => (name ? `${name} (${address})` : address)).join(', ');
  const headers = {
    From: list(from ? [from] : []),
    To: list(to),
    Cc: list(cc),
    Date: date,
    Subject: subject,
    Attachments: attachments.flatMap(({ name }) => name || []).join(', '),
  };
  const lines = Object.entries(headers).flatMap(([name, value]) =>
    value ? `${name}: ${value.replace(/\s+/g, ' ')}` : [],
  );
  return `${escapeText(lines.join('\n'))}\n\n${text}`;
}

export const mail: Reader = {
  text: async (source, _options, result) => giveText(result, markdownOf(await messageOf(source))),
  data: async (source, _options, result) => result.add('data', await messageOf(source)),
};
