import type { Replacement } from '@bridle/api';
import { BridleError, type RunState } from '@bridle/flow';
import type { ChatTurn } from '@bridle/store';
import type { Scope } from '../../platform/http/handler.ts';
import { readState, visibleRun } from '../../platform/runs/run-view.ts';

const toolNames = new Intl.ListFormat('en-GB');

/** The first of the turns that a message replaces. Throws if the person has not seen, or not accepted, what goes. */
export async function firstReplaced(
  scope: Scope,
  chat: string,
  { from, to, despiteWrites }: Replacement,
): Promise<ChatTurn & Pick<RunState, 'input'>> {
  const turns = await scope.data.chatTurns.from(chat, from);
  if (turns[0]?.id !== to)
    throw new BridleError('conversation_changed', 'The conversation has gone on elsewhere, so nothing was replaced.');
  const written = new Set<string>();
  let input: RunState['input'] = null;
  for (const { id } of turns) {
    const state = await readState(scope, await visibleRun(scope, id));
    for (const { sent } of state.steps.values()) if (sent?.effect === 'write') written.add(sent.tool);
    input = state.input;
  }
  if (written.size > 0 && !despiteWrites) {
    const detail = `What would be replaced has already called ${toolNames.format(written)}. That is not undone. The model will not know of it, and may do it a second time.`;
    throw new BridleError('turn_wrote', detail);
  }
  return { ...(turns.at(-1) as ChatTurn), input };
}
