import type { Part } from '@bridle/flow';
import { Findings, type Spot } from './findings.ts';
import type { Span } from './span.ts';
import { around, cutsIn, guessFor, placeholderPart, textParts, valueParts } from './text-parts.ts';

/** A string in double quotes. One that is never closed runs to the end. */
export const quotedString = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"?/g;

/** GraphQL, or JSON that does not parse: text in which a value must be written as a string's inside or as a literal. */
export function codeParts(span: Span, spot: Spot, findings: Findings): Part[] {
  const strings = [...span.text.matchAll(quotedString)].map(({ 0: found, index }) => ({
    start: index + 1,
    end: Math.max(index + 1, index + found.length - (found.endsWith('"') ? 1 : 0)),
    name: /(\w+)"?\s*(?::\s*\w+!?\s*=|[:=])\s*$/.exec(span.text.slice(Math.max(0, index - 80), index))?.[1],
  }));
  const inString = (raw: Span, { name }: { name: string | undefined }): Part[] => {
    const inside = raw.decode('json-string');
    const own = { in: spot.in, name: name ?? spot.name };
    return (guessFor(inside.text, own, findings).class === 'secret' ? valueParts : textParts)(inside, own, findings);
  };
  const outside = (rest: Span): Part[] =>
    around(rest, cutsIn(rest.text, spot, findings), (piece, cut) => {
      if (!('reason' in cut))
        return [placeholderPart(piece.decode('json'), { in: spot.in, name: piece.text.replace(/\W/g, '') }, findings)];
      // In `token: $token` and `$token: String!`, what follows the name is a variable or a type.
      if (/^\$\w+$|^[A-Z][A-Za-z]{1,15}!?$/.test(piece.text)) return [piece.pasted];
      const guess = { class: 'secret', reason: cut.reason, unsure: cut.unsure } as const;
      return valueParts(piece.decode('json-string'), { ...spot, guess }, findings);
    });
  return around(span, strings, inString, outside);
}

/** Whether a text reads as a GraphQL document. */
export function isGraphqlDocument(text: string): boolean {
  const document = text.replace(/^[ \t]*#.*/gm, '').trim();
  return document.endsWith('}') && /^(?:(?:query|mutation|subscription|fragment)\b|\{\s*\w)/.test(document);
}

/** Whether the fields of a request, of which `query` is one, are those of a GraphQL call. */
export function isGraphql(names: string[], query: string | undefined, { circumstances }: Findings): boolean {
  const hasOnlyItsFields = names.every((name) => /^(?:query|variables|operationName|extensions)$/.test(name));
  return isGraphqlDocument(query ?? '') && (hasOnlyItsFields || /graphql|gql/i.test(circumstances.url));
}

/** A GraphQL document: fixed, with any credential or placeholder cut out of it. */
export function graphqlParts(span: Span, spot: Spot, findings: Findings): Part[] {
  findings.documents.push(span.text);
  const trial = new Findings(findings.circumstances, true);
  codeParts(span, spot, trial);
  if (trial.parameters.length > 0) return codeParts(span, spot, findings);
  const reason = 'The GraphQL query decides what the call can do';
  return [findings.value(span, spot, { class: 'fixed', reason, unsure: false }, span.text)];
}
