import type { Statement } from '@bridle/flow';
import { type Edit, isInList, rewrite } from '../rewrite.ts';

/** A statement with `$1` for its placeholders. Each parameter says which placeholder has its value. */
export interface Numbered {
  text: string;
  parameters: { index: number; isList: boolean }[];
}

/** With `sharesNames`, a name is one parameter wherever it stands, as `GROUP BY` needs. `IN (:list)` becomes `= ANY($1)`. */
export function numbered(statement: Statement, sharesNames: boolean): Numbered {
  const parameters: Numbered['parameters'] = [];
  const numbers = new Map<string, number>();
  const edits = statement.placeholders.map(({ key, at }, index): Edit => {
    const isList = isInList(statement, at);
    const number = numbers.getOrInsertComputed(`${sharesNames ? key : index} ${isList}`, () =>
      parameters.push({ index, isList }),
    );
    if (!isList) return { first: at, last: at, text: ` $${number}` };
    return statement.tokens[at - 3]?.text === 'not'
      ? { first: at - 3, last: at + 1, text: ` <> all($${number})` }
      : { first: at - 2, last: at + 1, text: ` = any($${number})` };
  });
  return { text: rewrite(statement, edits), parameters };
}
