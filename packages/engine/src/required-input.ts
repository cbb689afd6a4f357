import { BridleError, inputFault, type Json } from '@bridle/flow';
import { checkValue } from '@bridle/flow/schema';
import type { CompiledFlow } from './compile.ts';

/** Refuses input that would fail a later node, before any earlier one has had an effect or a cost. */
export function checkInput({ entrance, requiredInput }: CompiledFlow, input: Json): void {
  const fault = inputFault(input, entrance.input, requiredInput, checkValue);
  if (fault) throw new BridleError('invalid_input', fault);
}

export function fitsInput(flow: CompiledFlow, input: Json): boolean {
  try {
    checkInput(flow, input);
    return true;
  } catch {
    return false;
  }
}
