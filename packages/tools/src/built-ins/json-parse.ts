import { parseForeignJson, toBridleError } from '@bridle/flow';
import type { BuiltIn } from './built-in.ts';

/** Where JSON first goes wrong. `JSON.parse` says so for only some faults. */
async function placeOfFault(text: string): Promise<string | undefined> {
  const { visit } = await import('jsonc-parser');
  let place: string | undefined;
  try {
    const onError = (_code: number, _offset: number, _length: number, line: number, column: number): never => {
      place = `line ${line + 1} column ${column + 1}`;
      throw new SyntaxError(place);
    };
    visit(text.replace(/^\uFEFF/, ''), { onError }, { disallowComments: true });
  } catch {
    // Only a throw stops the visitor.
  }
  return place;
}

export const jsonParse: BuiltIn<'json_parse'> =
  ({ text }) =>
  async () => {
    try {
      return parseForeignJson(text, 'The text');
    } catch (thrown) {
      const error = toBridleError(thrown);
      const lacksPlace = error.code === 'invalid_json' && !/\(line \d+ column \d+\)\.$/.test(error.message);
      const place = lacksPlace && (await placeOfFault(text));
      throw place ? error.with({}, `${error.message.replace(/( is not valid JSON)?\.$/, '')} (${place}).`) : error;
    }
  };
