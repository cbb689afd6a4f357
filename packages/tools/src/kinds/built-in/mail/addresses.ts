import { domainToASCII } from 'node:url';
import { refusal } from '@bridle/flow';
import addressparser from 'nodemailer/lib/addressparser';
import { quoted } from '../../../failures.ts';

export interface Mailbox {
  name: string;
  /** A bare address, with its domain in ASCII. */
  address: string;
}

const MAX_ADDRESS_LENGTH = 254;
const MAX_LIST_LENGTH = 32_000;
const plainAddress = /^([\p{L}\p{M}\p{N}!#$%&'*+/=?^_`{|}~.-]+)@([\p{L}\p{M}\p{N}.-]+)$/u;

function bareAddress(address: string): string | undefined {
  const [, mailbox, domain = ''] = (address.length <= MAX_ADDRESS_LENGTH && plainAddress.exec(address)) || [];
  const asciiDomain = domainToASCII(domain);
  return mailbox && /^[\w-]+(\.[\w-]+)*$/.test(asciiDomain) ? `${mailbox}@${asciiDomain}` : undefined;
}

/** Private-use characters, which stand for a quoted name or a comment while the list is parsed. */
const standIn = /\uE000(\d+)\uE001/g;
const quotedOrComment = /"((?:[^"\\]|\\.)*)"|\(((?:[^()\\]|\\.)*)\)|[\uE000\uE001]/g;

/** Reads addresses as people write them, with names and commas. Refuses a list that could be read in two ways. */
export function parseMailboxes(list: string): Mailbox[] {
  const text = list.trim();
  const fault = (why: string): never => {
    throw refusal('invalid_address', `${quoted(text)} ${why}.`);
  };
  if (text.length > MAX_LIST_LENGTH) fault('is too long for a list of addresses');
  if (/[^\P{Cc}\t]/u.test(text)) fault('has a line break or control character. Put commas between addresses');

  // The parser guesses, and may look for an address in a name. So it never sees what is quoted.
  const names: string[] = [];
  const unquoted = text.replace(quotedOrComment, (found, name?: string, comment?: string) => {
    const word = `\uE000${names.push((name ?? comment ?? found).replace(/\\(.)/g, '$1')) - 1}\uE001`;
    return comment === undefined ? word : `(${word})`;
  });
  const mailboxes = addressparser(unquoted, { flatten: true }).map(({ name, address }) => ({
    name: name === address ? '' : name.replace(standIn, (_, index) => names[index] ?? '').trim(),
    address: bareAddress(address) ?? fault('is not a mail address such as ada@example.com, or a list of them'),
  }));
  if (mailboxes.length === 0) fault('holds no mail address');
  // The parser would take a second address for a name, or drop it.
  if (unquoted.split('@').length - 1 > mailboxes.length) fault('needs commas between its addresses');
  return mailboxes;
}
