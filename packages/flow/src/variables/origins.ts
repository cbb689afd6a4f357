import type { Json } from '../json/json.ts';
import { missingVariable, type VariableValues, valueOfVariable } from './variables.ts';

const leadingVariable = /^\s*\{\{\s*vars\.([A-Za-z][\w-]{0,63})\s*\}\}(?=$|[/?])/;

/** How an address names the variable that holds its origin. */
export function originPlaceholder(name: string): string {
  return `{{ vars.${name} }}`;
}

/** The variable that an address such as `{{ vars.CRM }}/mcp` takes its origin from, and what follows it. */
export function splitAddress(address: Json | undefined): { variable: string; rest: string } | undefined {
  const found = typeof address === 'string' ? leadingVariable.exec(address) : null;
  return found ? { variable: found[1] as string, rest: found.input.slice(found[0].length) } : undefined;
}

/** A value as an origin, unless it is more or less than one. */
export function asOrigin(value: Json | undefined): string | undefined {
  const url = typeof value === 'string' ? URL.parse(value) : null;
  return url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` ? url.origin : undefined;
}

/** Why a variable cannot be the origin of a tool or a server. */
export function originFault(name: string, variables: VariableValues): string | undefined {
  const value = valueOfVariable(variables, name);
  if (value === undefined) return missingVariable(name);
  return asOrigin(value)
    ? undefined
    : `vars.${name} must be an origin: a scheme and a host, with no path, such as https://api.example.com.`;
}

/** An address with its variable's origin put in. Where there is none it stays as written, which is no URL. */
export function resolveAddress(address: string, variables: VariableValues | undefined): string {
  const split = splitAddress(address);
  const origin = split && asOrigin(valueOfVariable(variables, split.variable));
  return origin ? origin + split.rest : address;
}
