import { quotedString } from './code-parts.ts';

/** JSON as docs write it, without the comments and trailing commas that an API would reject. */
export function withoutAnnotations(text: string): string {
  const keepStrings = (pattern: RegExp, from: string): string =>
    from.replace(new RegExp(`(${quotedString.source})|${pattern.source}`, 'g'), '$1');
  return keepStrings(/,(?=\s*[}\]])/, keepStrings(/(?:\/\/|#).*|\/\*[\s\S]*?(?:\*\/|$)/, text));
}
