import { z } from 'zod';
import { limits } from '../limits.ts';
import { type ModelMessage, noAnswer } from '../model/model.ts';

/** One exchange that a caller says took place before. It is only text, so it cannot pass for a call or an instruction. */
export const earlierTurn = z.strictObject({ user: z.string(), assistant: z.string() });
export type EarlierTurn = z.output<typeof earlierTurn>;

/** The latest turns that fit in an agent's memory. */
export function withinMemory(turns: readonly EarlierTurn[]): EarlierTurn[] {
  let characters = 0;
  const lastLeftOut = turns.findLastIndex(({ user, assistant }) => {
    characters += user.length + assistant.length;
    return characters > limits.memoryCharacters;
  });
  return turns.slice(lastLeftOut + 1);
}

/** Turns as a model is told of them. Some providers need them to alternate, and refuse an empty one. */
export function historyMessages(turns: readonly EarlierTurn[]): ModelMessage[] {
  return turns.flatMap(({ user, assistant }): ModelMessage[] => [
    { role: 'user', text: user || '(The conversation begins.)' },
    {
      role: 'assistant',
      reply: assistant ? { parts: [{ type: 'text', text: assistant }], finish: 'stop', usage: {} } : noAnswer,
    },
  ]);
}
