import { type Context, evalToken, type Filter, Token, TokenKind, TypeGuards, toValueSync, type Value } from 'liquidjs';
import { ExactInteger } from '../json/exact-integer.ts';
import { liquid } from './liquid.ts';

/** What a template reads: `["order", "items", 0]`. A part that is computed at run time is null. */
export type Reference = (string | number | null)[];

export function referencesIn(template: Parameters<typeof liquid.globalVariableSegmentsSync>[0]): Reference[] {
  // Liquid finds each variable's line by reading from the start, which is quadratic, and the lines are not needed.
  const { getPosition } = Token.prototype;
  Token.prototype.getPosition = () => [1, 1];
  try {
    return liquid
      .globalVariableSegmentsSync(template, { partials: false })
      .map((segments) => segments.map((part) => (Array.isArray(part) ? null : part)));
  } finally {
    Token.prototype.getPosition = getPosition;
  }
}

/** Whether a reference is to a secret or a customer value. */
export function isProtected([root]: Reference): boolean {
  return root === 'secrets' || root === 'customer';
}

/** Liquid rounds a large integer that is written in a template. */
export function keepIntegersExact(tokens: readonly unknown[]): void {
  for (const token of tokens) {
    if (TypeGuards.isFilteredValueToken(token)) {
      keepIntegersExact([...token.initial.postfix, ...token.filters.flatMap(({ args }) => args)]);
    } else if (TypeGuards.isNumberToken(token) && /^-?\d{16,}$/.test(token.getText())) {
      Object.assign(token, { content: ExactInteger.from(BigInt(token.getText())) });
    }
  }
}

/** Liquid accepts much that it then misreads, such as `a b` or `a and b or c`. */
export function checkExpression(postfix: readonly Token[]): void {
  const operators = postfix.filter(TypeGuards.isOperatorToken).map((token) => token.operator);
  if (operators.includes('and') && operators.includes('or')) {
    throw new Error('"and" and "or" are mixed. Group them with parentheses, as in (a and b) or c');
  }
  const operands = postfix.length - operators.length;
  if (operands !== operators.filter((operator) => operator !== 'not').length + 1) {
    throw new Error('A value or an operator is missing. The operators are == != < <= > >= contains and or not');
  }
  for (const token of postfix) {
    if (TypeGuards.isFilteredValueToken(token)) checkExpression(token.initial.postfix);
  }
}

/** Makes `default` read its fallback only when it needs it, so that `a | default: b` works when b was skipped. */
export function makeDefaultsLazy({ filters }: Value): void {
  filters.forEach((filter, index) => {
    if (filter.name !== 'default') return;
    const [fallback] = filter.args;
    if (!fallback || Array.isArray(fallback)) throw new Error('"default" needs a value, as in default: "none"');
    const mayBeMissing = filters[index + 1]?.name === 'default';
    filter.render = (value: unknown, context: Context): unknown =>
      value ?? toValueSync(evalToken(fallback, context, mayBeMissing));
  });
}

/** What the expression of a filter such as `where_exp` reads. It must be written out: data is never evaluated. */
export function referencesInFilter({ name, args }: Filter): Reference[] {
  if (!name.endsWith('_exp')) return [];
  const [item, expression] = args.map((token) =>
    !Array.isArray(token) && token.kind === TokenKind.Quoted ? (token as Token & { content: string }).content : null,
  );
  if (!item || !expression)
    throw new Error(`"${name}" needs two quoted texts, as in ${name}: "item", "item.price > 5"`);
  return referencesIn(`{{ ${expression} }}`).filter(([root]) => root !== item);
}
