import { type PropertyAccessToken, type Token, TypeGuards } from 'liquidjs';
import type { Json } from '../json/json.ts';
import { parseNumber } from '../json/number-text.ts';
import { Decimal } from '../values/decimal.ts';
import { readNumber } from '../values/numeral.ts';
import { compileFilter } from './compile-filter.ts';
import { isProtected, referencesOf } from './expressions.ts';
import { MissingValue } from './fill-errors.ts';
import { numberFilters, toNumber } from './number-filters.ts';
import { comparisons, holds } from './operators.ts';
import { compileOperand, type Evaluate, inArgument, type Position } from './position.ts';
import { assertFits } from './sizes.ts';
import {
  type Chain,
  expressionFault,
  isChain,
  isNumberLiteral,
  isOperation,
  isRead,
  type Operation,
  plainPathOf,
  type Term,
  treeOf,
} from './syntax.ts';

/** A range's item takes this much memory, and about as many characters. */
const ITEM_CHARACTERS = 8;

function compileRead(token: PropertyAccessToken, position: Position): Evaluate {
  const path = plainPathOf(token);
  // A question mark is part of a name in Liquid.
  if (token.props.slice(0, -1).some((key) => key.getText().endsWith('?')))
    position.object('A name ends in a question mark');
  const base = token.variable && compileTerm(token.variable, { ...position, refuse: position.object });
  const keys = path ? [] : token.props.map((key) => compileTerm(key, inArgument(position)));
  const isLenient = position.isLenient || position.items.includes(String(path?.[0]));
  const hidesKeys = base || (!path && referencesOf(token.props).some(isProtected));
  return (context) => {
    const [first, ...rest] = path ?? [...(base ? [base] : []), ...keys].map((key) => key(context));
    const root = base ? (first as Json | undefined) : context.readName(first);
    const value = context.readInside(root, rest);
    if (value !== undefined || isLenient) return value;
    const found = [0, ...rest].findIndex((_, count) => context.readInside(root, rest.slice(0, count)) === undefined);
    throw new MissingValue(hidesKeys ? token.getText() : [first, ...rest.slice(0, found)].join('.'));
  };
}

function compileRange({ lhs, rhs }: { lhs: Token; rhs: Token }, position: Position): Evaluate {
  const ends = [lhs, rhs].map((end) => compileTerm(end, inArgument(position)));
  return (context) => {
    const [low = 0, high = 0] = ends.map((end) => Math.trunc(Number(toNumber(end(context) ?? 0, '..'))));
    if (!Number.isSafeInteger(low) || !Number.isSafeInteger(high)) throw new Error('An end of the range is too large');
    const length = Math.max(high - low + 1, 0);
    assertFits(length * ITEM_CHARACTERS);
    context.memoryLimit.use(length);
    const list: number[] = [];
    for (let item = low; item <= high; item++) list.push(item);
    return list;
  };
}

const literals: Record<string, Json> = { true: true, false: false, nil: null, null: null, empty: '', blank: '' };

/** Liquid would round a long number. */
function constantOf(token: Token): Json | undefined {
  const text = token.getText();
  if (TypeGuards.isLiteralToken(token)) return literals[text];
  if (isNumberLiteral(token)) return readNumber(text) ?? parseNumber(text);
  return 'content' in token ? (token.content as Json) : undefined;
}

/** Whether comparing with this only asks if there is a value at all. */
function testsPresence(term: Term): boolean {
  return !isOperation(term) && term !== undefined && [null, ''].includes(constantOf(term) as string | null);
}

function compileOperation({ operator, left, right }: Operation, position: Position): Evaluate<boolean> {
  const compare = comparisons[operator];
  if (!compare) {
    const tested = { ...position, isLenient: true, isCompared: false };
    const [first, second] = [compileTerm(left, tested), compileTerm(right, tested)];
    if (operator === 'not') return (context) => !holds(second(context));
    if (operator === 'and') return (context) => holds(first(context)) && holds(second(context));
    return (context) => holds(first(context)) || holds(second(context));
  }
  const isTest = (operator === '==' || operator === '!=') && (testsPresence(left) || testsPresence(right));
  const compared = { ...position, isLenient: position.isLenient || isTest, isCompared: !isTest };
  const [first, second] = [compileOperand(left, compared), compileOperand(right, compared)];
  const nameOf = (term: Term): string => (term && !isOperation(term) ? term.getText() : 'a comparison');
  const names = [nameOf(left), nameOf(right)] as const;
  return (context) => {
    context.checkTime();
    return compare(first(context), second(context), context, names);
  };
}

export function compileTerm(term: Term | Chain, position: Position): Evaluate {
  if (isChain(term)) return compileValue(term, position);
  if (isOperation(term)) return compileOperation(term, position);
  if (TypeGuards.isRangeToken(term)) return compileRange(term, position);
  const constant = term && constantOf(term);
  return isRead(term) ? compileRead(term, position) : () => constant;
}

/**
 * Makes the function that evaluates an expression and its filters. Liquid's own would compare as JavaScript does,
 * evaluate both sides of `and`, and heed no limit inside a filter.
 */
export function compileValue({ initial, filters }: Chain, position: Position): Evaluate {
  const fault = expressionFault(initial.postfix);
  if (fault) position.refuse(fault);
  const lastReckoning = filters.findLastIndex(({ name }) => Object.hasOwn(numberFilters, name));
  const at = (index: number): Position => ({ ...position, isCompared: position.isCompared || index < lastReckoning });
  const isLenient = position.isLenient || filters[0]?.name === 'default';
  const first = compileTerm(treeOf(initial.postfix), { ...at(-1), isLenient });
  if (filters.length === 0) return first;
  const steps = filters.map((filter, index) => compileFilter(filter, filters[index + 1], at(index)));
  return (context) => {
    let value: unknown = first(context);
    for (const step of steps) value = step(value, context);
    return value instanceof Decimal ? value.toNumeric() : (value as Json | undefined);
  };
}
