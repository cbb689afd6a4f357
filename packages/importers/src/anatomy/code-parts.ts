import type { Part } from '@bridle/flow';
import type { Findings, Spot } from './findings.ts';
import type { Span } from './span.ts';
import { around, customerParts, cutsIn, guessFor, placeholderPart, textParts, valueParts } from './text-parts.ts';

/** A string in double quotes. One that is never closed runs to the end. */
export const quotedString = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"?/g;

/** GraphQL or JSON that does not parse: text in which a value must be written as a string's inside or as a literal. */
export function codeParts(span: Span, spot: Spot, findings: Findings): Part[] {
  const literals = new RegExp(`${quotedString.source}|(?<=": {0,3})(\\d+|<[A-Za-z][\\w -]*>)`, 'g');
  const strings = [...span.text.matchAll(literals)].map(({ 0: found, 1: bare, index }) => ({
    bare,
    start: bare ? index : index + 1,
    end: Math.max(index + 1, index + found.length - (found.endsWith('"') ? 1 : 0)),
    name: /(\w+)"?\s*(?::\s*\w+!?\s*=|[:=])\s*$/.exec(span.text.slice(Math.max(0, index - 80), index))?.[1],
  }));
  const inString = (raw: Span, { name, bare }: Record<'name' | 'bare', string | undefined>): Part[] => {
    const inside = raw.decode('json-string');
    const own = { in: spot.in, name: name ?? spot.name };
    if (bare?.startsWith('<')) return [placeholderPart(raw.decode('json'), own, findings)];
    const guess = guessFor(inside.text, own, findings);
    if (guess.class !== 'secret' && guess.class !== 'customer') return textParts(inside, own, findings);
    return valueParts(bare ? raw.decode('term') : inside, own, findings);
  };
  const outside = (rest: Span): Part[] =>
    around(
      rest,
      cutsIn(rest.text, spot, findings),
      (piece, cut) => {
        if (!('reason' in cut))
          return [
            placeholderPart(piece.decode('json'), { in: spot.in, name: piece.text.replace(/\W/g, '') }, findings),
          ];
        // In `token: $token` and `$token: String!`, what follows the name is a variable or a type.
        if (/^\$\w+$|^[A-Z][A-Za-z]{1,15}!?$/.test(piece.text)) return [piece.pasted];
        const guess = { class: 'secret', reason: cut.reason, unsure: cut.unsure } as const;
        return valueParts(piece.decode('json-string'), { ...spot, guess }, findings);
      },
      (text) => customerParts(text, spot, findings),
    );
  return around(span, strings, inString, outside);
}
