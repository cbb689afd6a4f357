import { TypeGuards } from 'liquidjs';
import type { Json } from '../json/json.ts';
import { BLANK, EMPTY, type Operand } from './operators.ts';
import type { Chain, Term } from './syntax.ts';
import type { TemplateContext } from './template-context.ts';

/** Gives undefined for what is missing, where that is allowed. */
export type Evaluate<Result = Json | undefined> = (context: TemplateContext) => Result;

/** Where an expression stands. */
export interface Position {
  /** Compiles a part of it. Expressions hold filters, and filters hold expressions. */
  compile(term: Term | Chain, position: Position): Evaluate;
  /** Whether reading what is missing is no error. */
  isLenient: boolean;
  /** The names of the items of the `_exp` filters around it, whose fields may always be missing. */
  items: readonly string[];
  /** Whether its value is compared or reckoned with, so that no filter may change a marker on the way. */
  isCompared: boolean;
  /** Hears of an expression that Liquid would misread. */
  refuse(fault: string): void;
  /** Hears of a fault that stops publishing, though a stored version that has it still runs. */
  object(fault: string): void;
}

/** The position of a filter's argument, a key or a range's end. */
export function inArgument(position: Position): Position {
  return { ...position, isLenient: false, isCompared: false, refuse: position.object };
}

/** Compiles a term that stands where `empty` and `blank` have their meaning. */
export function compileOperand(term: Term, position: Position): Evaluate<Operand> {
  const word = TypeGuards.isLiteralToken(term) && term.literal;
  if (word === 'empty' || word === 'blank') return () => (word === 'empty' ? EMPTY : BLANK);
  return position.compile(term, position);
}
