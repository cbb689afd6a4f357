import { refuse } from '../refusal.ts';
import type { Scanner } from './scanner.ts';

/** What differs between shells. Patterns are sticky. */
export interface Dialect {
  /** The mark that continues a line, when it stands between words. */
  continuation: RegExp;
  comment: RegExp;
  /** Reads one word or, after `--%`, several. */
  words(scanner: Scanner): string[];
  /** Reads the setting of a variable, when one stands here. */
  assignment(scanner: Scanner): boolean;
  /** Reads a here-document's text, for a shell that has them. */
  document?(scanner: Scanner, lines: string): string;
}

/** `<YOUR_KEY>` in docs, or `<URL|label>` from a chat: unquoted, although a shell would take it for redirections. */
export const anglePlaceholder =
  /<[A-Za-z](?:[\w.:@/-]| (?=[A-Za-z])){0,80}>|<https?:\/\/[^\s<>|]{1,8192}(?:\|[^\n<>]{0,8192})?>/y;

/** Whether an unquoted word ends here. */
export function endsWord(scanner: Scanner): boolean {
  return scanner.done || (scanner.sees(/[\s|&;<>]/y) && !scanner.sees(anglePlaceholder));
}

/** Refuses a value that only running something would give. */
export function refuseSubstitution(form: string): never {
  refuse(`The paste uses command substitution (${form}), and nothing pasted is run. Put the value in its place.`);
}
