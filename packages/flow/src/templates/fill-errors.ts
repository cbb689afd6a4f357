import { LiquidError } from 'liquidjs';
import { BridleError } from '../error.ts';
import { formatPath, type Path } from '../json/paths.ts';
import { limits } from '../limits.ts';
import type { Reference } from './expressions.ts';
import { hintForName } from './habits.ts';
import type { TemplateScope } from './template-context.ts';

/** A template read what is not there. The message is its path. */
export class MissingValue extends Error {}

/** Liquid's and V8's own words for their limits do not say what they are. */
const limitReasons = new Map([
  ['parse length limit exceeded', `A template has at most ${limits.templateCharacters} characters`],
  ['template render limit exceeded', `Filling it took longer than the limit of ${limits.templateMilliseconds} ms`],
  ['memory alloc limit exceeded', `It makes far more than the limit of ${limits.valueCharacters} characters`],
  ['Invalid string length', `It makes far more than the limit of ${limits.valueCharacters} characters`],
  ['Maximum call stack size exceeded', 'It is nested too deeply'],
]);

export function reasonOf(error: unknown): string {
  const reason = (error as Error).message.replace(/, line:\d+, col:\d+$/, '').replace(/\.$/, '');
  return limitReasons.get(reason) ?? reason.charAt(0).toUpperCase() + reason.slice(1);
}

export function formatReference(reference: Reference): string {
  return formatPath(reference.map((part) => part ?? '…')).replaceAll('.…', '[…]');
}

/**
 * Says what a failed expression read. It lays the fault at the caller's door if that is only input, and keeps a
 * protected value out of the message.
 */
export function blame(error: unknown, reads: readonly Reference[], scope: TemplateScope): unknown {
  const { message, code = 'template_failed' } = error as Error & { code?: string };
  if (error instanceof MissingValue || limitReasons.has(message) || code === 'value_too_large') return error;
  const names = reads.map(formatReference);
  // Only the gate has a customer's hidden fields, and it always watches or masks them.
  const isGuarded = scope.onProtected || scope.masked;
  if (reads.some(([root]) => root === 'secrets' || (root === 'customer' && isGuarded)))
    return new Error(`The value of ${names.join(', ')} does not suit its filters, its comparison or its place`);
  if (reads.length === 0) return error;
  const isCallers = code !== 'masked_value' && reads.every(([root]) => root === 'input');
  const detail = names.some((name) => message.includes(`of ${name} is`))
    ? message
    : `With ${names.join(', ')}: ${message}`;
  return new BridleError(isCallers ? 'invalid_input' : error instanceof BridleError ? code : 'template_failed', detail);
}

/** The error of a node whose template, at `path` in its config, could not be filled. */
export class FillError extends BridleError {
  readonly #path: Path;
  readonly #fault: string;

  constructor(code: string, path: Path, fault: string, place: string = formatPath(path)) {
    const isParameter = path[0] === 'with' && path.length > 1;
    super(code, `${isParameter ? `The parameter ${formatPath(path.slice(1))}` : place}${fault}`, { retryable: false });
    this.#path = path;
    this.#fault = fault;
  }

  /** What went wrong, without its place. */
  get reason(): string {
    return this.#fault.startsWith(': ') ? this.#fault.slice(2) : `It${this.#fault}`;
  }

  /** The same error, with its place named as a form labels it. */
  labelled(labelOf: (path: Path) => string): FillError {
    return new FillError(this.code, this.#path, this.#fault, labelOf(this.#path));
  }
}

export function fillError(error: unknown, path: Path): FillError {
  const cause = error instanceof LiquidError ? (error.originalError ?? error) : error;
  if (cause instanceof MissingValue) {
    const { message: missing } = cause;
    const why = /[.[]/.test(missing) ? 'which is missing' : 'which was skipped or has no value';
    const hint = hintForName(missing.split('.').at(-1) ?? '');
    const remedy = `Supply it, or give a "| default: …"${hint ? `. ${hint}` : ''}`;
    const code = /^input[.[]/.test(missing) ? 'invalid_input' : 'missing_value';
    return new FillError(code, path, ` reads ${missing}, ${why}. ${remedy}.`);
  }
  const code = cause instanceof BridleError ? cause.code : 'template_failed';
  return new FillError(code, path, `: ${reasonOf(cause)}.`);
}
