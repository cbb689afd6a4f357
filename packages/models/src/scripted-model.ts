import { finalFailure, type ModelPart } from '@bridle/flow';
import type { Model } from './model.ts';

/** Plays an agent's script, one turn a step. It calls no model and counts no tokens. */
export const scriptedModel: Model = async ({ nextTurn, messages, signal, onText }) => {
  signal.throwIfAborted();
  const turn = nextTurn?.();
  if (!turn) {
    const detail = 'The scripted model has no turn for this step. End the agent’s script with a turn of text alone.';
    throw finalFailure('script_ended', detail);
  }
  const { text, calls = [] } = turn;
  if (text && onText) for (const word of text.split(/(?<=\s)(?=\S)/)) onText(word);

  const parts: ModelPart[] = text ? [{ type: 'text', text }] : [];
  for (const [index, call] of calls.entries()) {
    const id = `call_${messages.length}_${index}`;
    const written = JSON.stringify(call.arguments === undefined ? {} : call.arguments);
    parts.push({ type: 'call', id, name: call.tool, arguments: written });
  }
  return { parts, finish: calls.length ? 'tool_calls' : 'stop', usage: {} };
};
