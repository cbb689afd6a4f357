import type { BuiltIn } from './built-in.ts';

export const jsonStringify: BuiltIn<'json_stringify'> =
  ({ value, indent }) =>
  () =>
    JSON.stringify(value, null, indent);
