import { BridleError, inputFault, type Json } from '@bridle/flow';
import { checkValue, copyForDefaults } from '@bridle/flow/schema';
import type { CompiledFlow } from './program.ts';

/** The input with its schema's defaults. What would fail a later node is refused before any has had an effect or a cost. */
export function checkInput({ entrance, requiredInput }: CompiledFlow, given: Json): Json {
  const input = copyForDefaults(entrance.input, given);
  const fault = inputFault(input, entrance.input, requiredInput, checkValue);
  if (fault) throw new BridleError('invalid_input', fault);
  return input;
}

export function fitsInput(flow: CompiledFlow, input: Json): boolean {
  try {
    checkInput(flow, input);
    return true;
  } catch {
    return false;
  }
}
