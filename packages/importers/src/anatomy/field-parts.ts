import type { Group, Part } from '@bridle/flow';
import { looksSecret } from '@bridle/flow/credentials';
import type { Findings, Spot } from './findings.ts';
import { graphqlParts, isGraphql } from './graphql-parts.ts';
import { nestedParts } from './json-parts.ts';
import type { Span } from './span.ts';
import { textParts, valueParts } from './text-parts.ts';

/** The parts of each value in a query, a form or a multipart body. */
export function fieldParts(fields: { name: string; value: Span }[], place: Spot['in'], findings: Findings): Part[][] {
  const query = fields.find(({ name }) => name === 'query')?.value.text;
  const isCall = isGraphql(
    fields.map(({ name }) => name),
    query,
    findings,
  );
  return fields.map(({ name, value }) => {
    if (isCall && name === 'query') return graphqlParts(value, { in: place, name }, findings);
    const isVariables = isCall && name === 'variables' && value.text.includes(':');
    return nestedParts(value, isVariables ? { in: 'variable', name: '' } : { in: place, name }, findings);
  });
}

/** An item with no `=`: a flag, which stays as it is, or a key on its own. */
export function bareParts(span: Span, place: Spot['in'], findings: Findings): Part[] {
  return (looksSecret('', span.text) ? valueParts : textParts)(span, { in: place, name: place }, findings);
}

/** A query or a form, as a group of its pairs. */
export function pairGroup(span: Span, place: Spot['in'], findings: Findings): Group {
  const pairs = span.split('&').map((pair) => {
    const equals = pair.text.indexOf('=');
    const key = (equals < 0 ? pair : pair.slice(0, equals)).decode('url');
    return { key, name: key.text, value: pair.slice(equals + 1).decode('url'), isBare: equals < 0 };
  });
  const values = fieldParts(
    pairs.filter(({ isBare }) => !isBare),
    place,
    findings,
  ).values();
  const items = pairs.map(({ key, isBare }) => {
    const name = bareParts(key, place, findings);
    return isBare ? name : [...name, '=', ...(values.next().value as Part[])];
  });
  return { join: '&', items };
}
