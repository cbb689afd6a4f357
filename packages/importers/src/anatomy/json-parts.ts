import { type Json, type Part, parseJson, refusal } from '@bridle/flow';
import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import { classify } from './classify.ts';
import { quotedString } from './code-parts.ts';
import { Findings, type Spot } from './findings.ts';
import { graphqlParts, isGraphql } from './graphql-parts.ts';
import type { Span } from './span.ts';
import { inQuotes, stringParts } from './string-parts.ts';
import { guessFor, holdsSecret, placeholderPart, textParts, valueParts } from './text-parts.ts';

const DEEPEST = 32;

/** Parses an object or a list, reading each unquoted placeholder as a number of the same length. */
function parse(text: string, findings: Findings): Node | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const holes = `${findings.context.placeholders.source}|<[A-Za-z][\\w -]*>|\\{\\w+\\}|\\$[A-Z]+`;
  let depth = 0;
  const masked = text.replace(new RegExp(`${quotedString.source}|(${holes})|[[\\]{}]`, 'g'), (token, hole) => {
    if (hole) return '1'.repeat(token.length);
    if (!token.startsWith('"')) depth = Math.max(0, depth + ('[{'.includes(token) ? 1 : -1));
    if (depth > DEEPEST) throw refusal('too_large', `The request’s JSON is nested more than ${DEEPEST} levels deep.`);
    return token;
  });
  const errors: ParseError[] = [];
  const root = parseTree(masked, errors, { disallowComments: true });
  return errors.length === 0 && root?.children ? root : undefined;
}

const endOf = (node: Node): number => node.offset + node.length;
const textOfNode = (span: Span, node: Node): Span => span.slice(node.offset, endOf(node));

/** Brackets around items that can each be left out. The brackets stay, whatever becomes of the items. */
function container(span: Span, node: Node, item: (child: Node, index: number) => Part[]): Part[] {
  const children = node.children as Node[];
  let start = node.offset + 1;
  let join = '';
  const items = children.map((child, index) => {
    const before = span.slice(start, child.offset).pasted;
    const comma = index < children.length - 1 ? span.text.indexOf(',', endOf(child)) : undefined;
    // Inside a form field, one comma may be spelled %2C and the next not, so the first one's spelling is used.
    if (comma !== undefined) join ||= span.slice(comma, comma + 1).pasted;
    const after = span.slice(endOf(child), comma ?? endOf(child)).pasted;
    start = comma === undefined ? endOf(child) : comma + 1;
    return [before, ...item(child, index), after].filter((part) => part !== '');
  });
  const [open, close] = [span.slice(node.offset, node.offset + 1).pasted, span.slice(start, endOf(node)).pasted];
  return [{ join: '', items: [[open], [{ join, items }], [close]] }];
}

function objectParts(span: Span, node: Node, spot: Spot, findings: Findings): Part[] {
  const members = (node.children as Node[]).map(({ children }) => children as [Node, Node]);
  const textOf = (wanted: RegExp): string | undefined =>
    members.find(([key, value]) => wanted.test(key.value) && value.type === 'string')?.[1].value;
  const isCall =
    /^(?:\[\d+\])?$/.test(spot.name) &&
    isGraphql(
      members.map(([key]) => key.value),
      textOf(/^query$/),
      findings,
    );
  return container(span, node, (_, index) => {
    const [key, value] = members[index] as [Node, Node];
    const label = /^values?$/i.test(key.value)
      ? textOf(/^(?:name|key|field|attribute|property(?:_?name)?)$/i)
      : undefined;
    const own: Spot = { in: spot.in, name: spot.name === '' ? key.value : `${spot.name}.${key.value}`, label };
    const name = inQuotes(textOfNode(span, key), (inside) =>
      textParts(inside, { in: spot.in, name: 'key_name' }, findings),
    );
    const head = [...name, span.slice(endOf(key), value.offset).pasted];
    if (isCall && key.value === 'query' && value.type === 'string') {
      return [...head, ...inQuotes(textOfNode(span, value), (inside) => graphqlParts(inside, own, findings))];
    }
    const isVariables = isCall && key.value === 'variables' && Boolean(value.children?.length || value.value);
    return [...head, ...nodeParts(span, value, isVariables ? { in: 'variable', name: '' } : own, findings)];
  });
}

function nodeParts(span: Span, node: Node, spot: Spot, findings: Findings): Part[] {
  if (node.type === 'string') return stringParts(textOfNode(span, node), spot, findings, nestedParts);
  if (node.type === 'object' && node.children?.length) return objectParts(span, node, spot, findings);
  const whole = textOfNode(span, node).decode('json');
  if (node.type === 'number' && !/^-?[\d.eE+-]+$/.test(whole.text)) return [placeholderPart(whole, spot, findings)];
  const named = { ...spot, name: spot.name || 'items' };
  if (node.type !== 'array' || !node.children?.length) {
    const value = parseJson(whole.text);
    return [findings.value(whole, named, guessFor(value, named, findings), value)];
  }
  const split = (into: Findings): Part[] =>
    container(span, node, (child, index) =>
      nodeParts(span, child, { in: spot.in, name: `${spot.name}[${index}]`, label: spot.label }, into),
    );
  if (findings.isTrial) return split(findings);
  const trial = new Findings(findings.context, true);
  split(trial);
  const isPlain = trial.parameters.every((each) => /^(?:ai|fixed)$/.test(each.class) && !each.placeholder);
  if (!isPlain || trial.documents.length > 0) return split(findings);
  const value: Json = parseJson(whole.text);
  const guess = classify({ ...named, value, method: findings.context.method });
  // A price among an order's items deserves the same look as one that stands alone.
  const doubt = trial.parameters.find((each) => each.unsure && each.class === guess.class && each.class === 'ai');
  return [findings.value(whole, named, doubt ? { ...guess, reason: doubt.reason, unsure: true } : guess, value)];
}

/** Whether a text is a JSON object or list, but for its placeholders. */
export function isJson(text: string, findings: Findings): boolean {
  return parse(text, findings) !== undefined;
}

/** The parts of a JSON object or list, or undefined if the text is neither. */
export function jsonParts(span: Span, spot: Spot, findings: Findings): Part[] | undefined {
  const root = parse(span.text, findings);
  if (!root) return undefined;
  const parts = [
    span.slice(0, root.offset).pasted,
    ...nodeParts(span, root, spot, findings),
    span.slice(endOf(root)).pasted,
  ];
  return parts.filter((part) => part !== '');
}

/** A text value, taken further apart if it is JSON. */
export function nestedParts(span: Span, spot: Spot, findings: Findings): Part[] {
  return (holdsSecret(spot) ? undefined : jsonParts(span, spot, findings)) ?? valueParts(span, spot, findings);
}
