import { type Filter, type PropertyAccessToken, type Token, Tokenizer, TypeGuards, Value } from 'liquidjs';
import { liquid } from './liquid.ts';

/** A filter as it was written. */
export type FilterCall = Pick<Filter, 'name' | 'args'>;

/** An expression and its filters: a `{{ }}`, a tag's condition, or what stands in parentheses. */
export interface Chain {
  initial: { postfix: Token[] };
  filters: readonly FilterCall[];
}

export function isChain(part: unknown): part is Chain {
  return part instanceof Value || TypeGuards.isFilteredValueToken(part);
}

/** An expression, as a tree. An operand that was left out is undefined. */
export type Term = Token | Operation | undefined;

export interface Operation {
  operator: string;
  left: Term;
  right: Term;
}

export function isOperation(term: Term): term is Operation {
  return term !== undefined && 'right' in term;
}

export function treeOf(postfix: readonly Token[]): Term {
  const terms: Term[] = [];
  for (const token of postfix) {
    if (TypeGuards.isOperatorToken(token)) {
      const right = terms.pop();
      terms.push({ operator: token.operator, left: token.operator === 'not' ? undefined : terms.pop(), right });
    } else terms.push(token);
  }
  return terms[0];
}

/** Liquid accepts much that it then misreads, such as `a b` or `a and b or c`. */
export function expressionFault(postfix: readonly Token[]): string | undefined {
  const operators = postfix.filter(TypeGuards.isOperatorToken).map((token) => token.operator);
  if (operators.includes('and') && operators.includes('or'))
    return '"and" and "or" are mixed. Group them with parentheses, as in (a and b) or c';
  const operands = postfix.length - operators.length;
  if (operands === operators.filter((operator) => operator !== 'not').length + 1) return undefined;
  return 'A value or an operator is missing. The operators are == != < <= > >= contains and or not';
}

/** Liquid takes a number with an exponent for a name. */
export function isNumberLiteral(token: Token): boolean {
  return TypeGuards.isNumberToken(token) || /^-?\d+(\.\d+)?e-?\d+$/i.test(token.getText());
}

/** Whether a token reads a variable or a field. */
export function isRead(token: unknown): token is PropertyAccessToken {
  return TypeGuards.isPropertyAccessToken(token) && !isNumberLiteral(token);
}

/** The name and keys of a term that only reads a field, such as `order.items[0]`. */
export function plainPathOf(term: Term): (string | number)[] | undefined {
  return isRead(term) ? (term.literalPath as (string | number)[] | undefined) : undefined;
}

export function quotedText(argument: unknown): string | undefined {
  return TypeGuards.isQuotedToken(argument) ? argument.content : undefined;
}

/** The item's name and the expression of a filter such as `where_exp`. They must be written out: data is never evaluated. */
export function itemExpressionOf({ name, args }: FilterCall): { item: string; chain: Chain } | undefined {
  const [item, source] = args.map(quotedText);
  if (!name.endsWith('_exp') || !item || !source) return undefined;
  return {
    item,
    chain: new Tokenizer(source, liquid.options.operators, undefined, undefined, true).readFilteredValue(),
  };
}
