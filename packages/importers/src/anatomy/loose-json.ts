import { quotedString } from './code-parts.ts';

function outsideStrings(pattern: RegExp, text: string, replacement = ''): string {
  const either = new RegExp(`(${quotedString.source})|${pattern.source}`, `g${pattern.flags}`);
  return text.replace(either, (_, string?: string) => string ?? replacement);
}

/** JSON as a web page lays it out, with plain spaces between its values. Its strings stay as they are. */
export function withPlainSpaces(text: string): string {
  return outsideStrings(/(?! )\p{Zs}/u, outsideStrings(/\p{DI}/u, text), ' ');
}

/** JSON as docs write it, without the comments and trailing commas that an API would reject. */
export function withoutAnnotations(text: string): string {
  return outsideStrings(/,(?=\s*[}\]])/, outsideStrings(/(?:\/\/|#).*|\/\*[\s\S]*?(?:\*\/|$)/, text));
}
