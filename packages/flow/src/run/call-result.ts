import type { Json } from '../json/json.ts';
import type { Step } from './step.ts';

/** What a model is told of a call that has ended. The inspector shows the same value. */
export function callResult({ error, value = null }: Step): Json {
  if (!error) return value;
  // A traceback quotes the tool's source, which is for its owner.
  const { traceback: _, line: __, ...told } = error;
  return { error: told };
}
