import { z } from 'zod';
import { anyJson, type Json } from '../json/json.ts';

/** The name under which templates read a workspace's variables, unless their flow has a node with this id. */
export const VARIABLES = 'vars';

export const variableName = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,63}$/, 'A variable’s name starts with a letter, and has up to 64 letters, digits, _ and -');

/** Variables' values, by name. */
export const variableValues = z.record(z.string(), anyJson);
export type VariableValues = z.output<typeof variableValues>;

export function valueOfVariable(variables: VariableValues | undefined, name: string): Json | undefined {
  return variables && Object.hasOwn(variables, name) ? variables[name] : undefined;
}

export function missingVariable(name: string): string {
  return `There is no variable "${name}". Add it in Settings → Variables.`;
}
