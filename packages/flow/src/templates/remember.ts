import type { Json } from '../json/json.ts';
import type { TemplateContext } from './template-context.ts';

const SHORTEST_LIST = 16;
const SHORTEST_TEXT = 1000;

/** Whether a filter's work on this value costs more than remembering it. */
export function isWorthRemembering(value: unknown): value is Json[] | string {
  return Array.isArray(value)
    ? value.length >= SHORTEST_LIST
    : typeof value === 'string' && value.length >= SHORTEST_TEXT;
}

/**
 * The memory of one filter in a template. In a loop, `(customers | map: "id") contains id` then makes its list once,
 * and that list is indexed. A result is kept only once it was asked for twice, and only while its input lives.
 */
export class LastResult {
  readonly #calls = new WeakMap<object, { inputs: unknown[]; result?: { value: unknown } }>();

  /** `others` is all else that the result depends on. */
  get(context: TemplateContext, value: Json[] | string, others: unknown[], compute: () => unknown): unknown {
    const owner = Array.isArray(value) ? value : context;
    const inputs = [value, ...others].flatMap((input) => [input, Array.isArray(input) && input.length]);
    const last = this.#calls.get(owner);
    if (!last?.inputs.every((input, index) => input === inputs[index])) {
      this.#calls.set(owner, { inputs });
      return compute();
    }
    last.result ??= { value: compute() };
    return last.result.value;
  }
}
