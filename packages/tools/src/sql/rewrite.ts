import type { Statement, Token } from '@bridle/flow';

/** A text in the place of the tokens from `first` to `last`. */
export interface Edit {
  first: number;
  last: number;
  text: string;
}

/** The text of the tokens from `first` to `last`, with edits that are in order. */
export function rewrite({ sql, tokens }: Statement, edits: Edit[], first = 0, last = tokens.length - 1): string {
  const at = (index: number): Token => tokens[index] as Token;
  let [text, from] = ['', at(first).start];
  for (const edit of edits) {
    text += sql.slice(from, at(edit.first).start) + edit.text;
    from = at(edit.last).end;
  }
  return text + sql.slice(from, at(last).end);
}

/** Whether the token at this index is all that an `IN ( )` holds. */
export function isInList({ tokens }: Statement, at: number): boolean {
  return tokens[at - 2]?.text === 'in' && tokens[at - 1]?.text === '(' && tokens[at + 1]?.text === ')';
}
