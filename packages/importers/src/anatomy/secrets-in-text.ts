import { type FoundSecret, secretsInPlainText } from '@bridle/flow/credentials';
import { classify } from './classify.ts';
import { Span } from './span.ts';

const webUrl = /https?:\/\/[^\s/"'<>]+(\/[^\s?#"'<>]*)/dg;

function* inUrls(text: string): Generator<FoundSecret> {
  for (const match of text.matchAll(webUrl)) {
    let start = match.indices?.[1]?.[0] ?? 0;
    let after = '';
    for (const value of (match[1] as string).split('/')) {
      const guess = classify({ in: 'path', name: '', value, after });
      if (guess.class === 'secret')
        yield { reason: guess.reason, unsure: guess.unsure, start, end: start + value.length };
      start += value.length + 1;
      after = value;
    }
  }
}

/** The credentials inside a longer text, such as a URL or a script. They may overlap. */
export function secretsInText(text: string): FoundSecret[] {
  if (text.length < 6) return [];
  const found = [...secretsInPlainText(text, inUrls(text))];
  if (!/%(?:3[ad]|2f)/i.test(text)) return found;
  // A URL inside a URL is percent-encoded once more.
  const decoded = new Span(text).decode('segment');
  const offset = (at: number): number => decoded.slice(0, at).pasted.length;
  const deeper = [...secretsInPlainText(decoded.text, inUrls(decoded.text))];
  return [...found, ...deeper.map((secret) => ({ ...secret, start: offset(secret.start), end: offset(secret.end) }))];
}
