import type { ChatAnswer } from '@bridle/api';
import type { Json } from '@bridle/flow';
import type { ChatMessage, ProposedCall, StepRequest } from './model-step.ts';

const DEFAULT_STEPS = 5;

export type ToolLoop = Omit<StepRequest, 'mayCallTools'> & {
  /** Asked about each valid call. Only `true` approves. */
  approve(call: ProposedCall): boolean | { decline: string } | Promise<boolean | { decline: string }>;
  /** Makes an approved call. The model gets what it returns, or the message of what it throws. */
  execute(call: ProposedCall): unknown;
  /** Model steps, of which the last may call no tool. */
  maxSteps?: number;
};

export interface ToolLoopResult {
  text: string;
  /** The last step's reason, or `max_steps` if the model still wanted a tool. */
  finish: string;
}

function failure({ id }: ProposedCall, code: string, detail: string): ChatMessage {
  return { role: 'tool', callId: id, result: { error: { code, detail } }, failed: true };
}

async function resultOf(call: ProposedCall, { approve, execute, signal }: ToolLoop): Promise<ChatMessage> {
  if (call.fault !== null) return failure(call, 'invalid_arguments', call.fault);
  signal?.throwIfAborted();
  const verdict = await approve(call);
  if (verdict !== true) {
    const reason = verdict instanceof Object ? ` The reason: ${verdict.decline}` : '';
    return failure(call, 'declined', `This call was declined, so it was not made.${reason}`);
  }
  signal?.throwIfAborted();
  try {
    return { role: 'tool', callId: call.id, result: ((await execute(call)) ?? null) as Json };
  } catch (error) {
    return failure(call, 'tool_failed', error instanceof Error ? error.message : String(error));
  }
}

/** Adds to `messages` in place, so that what was done is on record there even if a later step throws. */
export async function runToolLoop(
  propose: (request: StepRequest) => Promise<ChatAnswer>,
  loop: ToolLoop,
): Promise<ToolLoopResult> {
  const { approve: _, execute: __, maxSteps = DEFAULT_STEPS, ...request } = loop;
  if (!Number.isInteger(maxSteps) || maxSteps < 1) throw new RangeError('maxSteps must be a whole number from 1 up.');
  for (let step = 1; ; step++) {
    const mayCallTools = step < maxSteps;
    const { text, calls, message, finish } = await propose({ ...request, mayCallTools });
    const results: ChatMessage[] = [];
    try {
      if (mayCallTools) for (const call of calls) results.push(await resultOf(call, loop));
    } finally {
      const unmade = calls.slice(results.length).map((call) => failure(call, 'stopped', 'This call was not made.'));
      request.messages.push(message, ...results, ...unmade);
    }
    if (calls.length === 0) return { text, finish };
    if (!mayCallTools) return { text, finish: 'max_steps' };
  }
}
