import { type Json, orUndefined, type Part, parseJson } from '@bridle/flow';
import { type DocumentNode, Kind, type Location, parse, TokenKind, type ValueNode, visit } from 'graphql/language';
import type { Stretch } from '../stretch.ts';
import { codeParts, quotedString } from './code-parts.ts';
import type { Findings, Spot } from './findings.ts';
import { Span } from './span.ts';
import { stringParts } from './string-parts.ts';
import { around, guessFor, placeholderPart, textParts, valueParts, wholePart } from './text-parts.ts';

/** A value written into a document, or a comment, which has no node. */
interface Literal extends Stretch {
  name: string;
  node?: ValueNode;
}

/** Whether a text reads as a GraphQL document, even one with a mistake in it. */
export function isGraphqlDocument(text: string): boolean {
  const document = text.replace(/^[ \t]*#.*/gm, '').trim();
  return (
    /\}[ \t]*(?:#.{0,200})?$/.test(document) && /^(?:(?:query|mutation|subscription|fragment)\b|\{\s*\w)/.test(document)
  );
}

/** Whether the fields of a request, of which `query` is one, are those of a GraphQL call. */
export function isGraphql(names: string[], query: string | undefined, { context }: Findings): boolean {
  const hasOnlyItsFields = names.every((name) => /^(?:query|variables|operationName|extensions)$/.test(name));
  return isGraphqlDocument(query ?? '') && (hasOnlyItsFields || /graphql|gql/i.test(context.url));
}

/** Parses a document, reading each unquoted placeholder as a number of the same length. */
function parseDocument(text: string, findings: Findings): DocumentNode | undefined {
  const declared = new Set(text.match(/\$\w+(?=\s*:)/g));
  const holes = `${findings.context.placeholders.source}|<[A-Za-z][\\w -]*>`;
  const masked = text.replace(new RegExp(`#.*|${quotedString.source}|(${holes})`, 'g'), (token, hole) =>
    hole && !declared.has(token) ? '1'.repeat(token.length) : token,
  );
  return orUndefined(() => parse(masked));
}

function* leaves(node: ValueNode, name: string): Generator<Literal> {
  if (node.kind === Kind.OBJECT)
    for (const field of node.fields) yield* leaves(field.value, `${name}.${field.name.value}`);
  else if (node.kind === Kind.LIST)
    for (const [index, item] of node.values.entries()) yield* leaves(item, `${name}[${index}]`);
  else if (node.kind !== Kind.VARIABLE && node.kind !== Kind.NULL) {
    const { start, end } = node.loc as Location;
    yield { start, end, name, node };
  }
}

function literalsOf(document: DocumentNode): Literal[] {
  const found: Literal[][] = [];
  visit(document, {
    enter(node) {
      if (node.kind === Kind.VARIABLE_DEFINITION && node.defaultValue)
        found.push([...leaves(node.defaultValue, node.variable.name.value)]);
      if (node.kind !== Kind.FIELD && node.kind !== Kind.DIRECTIVE) return;
      for (const { name, value } of node.arguments ?? [])
        found.push([...leaves(value, `${node.name.value}.${name.value}`)]);
    },
  });
  for (let token = document.loc?.startToken.next; token; token = token.next)
    if (token.kind === TokenKind.COMMENT) found.push([{ start: token.start, end: token.end, name: 'comment' }]);
  return found.flat().sort((one, other) => one.start - other.start);
}

/** JSON's strings, numbers and booleans are GraphQL's too, so a value is written as JSON. An enum's word is not. */
function literalParts(literal: Span, { name, node }: Literal, findings: Findings): Part[] {
  const spot: Spot = { in: 'variable', name };
  const { text } = literal;
  if (!node) return textParts(literal, spot, findings);
  if (node.kind === Kind.STRING) {
    if (!node.block) return stringParts(literal, spot, findings, valueParts);
    return [wholePart(new Span(node.value, ['json', ...literal.as], () => literal.pasted), spot, findings)];
  }
  const whole = literal.decode('json');
  if (node.kind === Kind.ENUM) {
    const isOpen = findings.context.placeholders.find(text, spot.in, name).length > 0;
    return [isOpen ? placeholderPart(whole, spot, findings) : literal.pasted];
  }
  if (!/^(?:-?\d[\d.eE+-]*|true|false)$/.test(text)) return [placeholderPart(whole, spot, findings)];
  const value: Json = parseJson(text);
  return [findings.value(whole, spot, guessFor(value, spot, findings), value)];
}

/** A GraphQL document. What it selects is fixed, and each value written into it is a parameter. */
export function graphqlParts(span: Span, spot: Spot, findings: Findings): Part[] {
  const document = parseDocument(span.text, findings);
  const isQuery = document?.definitions.every(
    (each) => each.kind !== Kind.OPERATION_DEFINITION || each.operation === 'query',
  );
  findings.documents.push(isQuery ? 'read' : 'write');
  if (!document) findings.notes.add('The GraphQL query has a syntax error, so not every value in it is a parameter.');
  const parts = document
    ? around(span, literalsOf(document), (literal, found) => literalParts(literal, found, findings))
    : codeParts(span, spot, findings);
  if (parts.some((part) => typeof part !== 'string')) return parts;
  const reason = 'The GraphQL query decides what the call can do';
  return [findings.value(span, spot, { class: 'fixed', reason, unsure: !document }, span.text)];
}
