import { parseForeignJson } from '@bridle/flow';
import type { BuiltIn } from './built-in.ts';

export const jsonParse: BuiltIn<'json_parse'> =
  ({ text }) =>
  () =>
    parseForeignJson(text, 'The text');
