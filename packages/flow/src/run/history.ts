import { z } from 'zod';
import { fileValue } from '../files/file-value.ts';
import { limits } from '../limits.ts';

/** One exchange that a caller says took place before. It is only text and files, so it cannot pass for a call or an instruction. */
export const earlierTurn = z.strictObject({
  user: z.string(),
  assistant: z.string(),
  files: z.array(fileValue).optional(),
});
export type EarlierTurn = z.output<typeof earlierTurn>;

/** The latest turns that fit in an agent's memory. */
export function withinMemory<Turn extends EarlierTurn>(turns: readonly Turn[]): Turn[] {
  let characters = 0;
  const lastLeftOut = turns.findLastIndex(({ user, assistant }) => {
    characters += user.length + assistant.length;
    return characters > limits.memoryCharacters;
  });
  return turns.slice(lastLeftOut + 1);
}
