import { firstDifference, type Json, replyText, type Step } from '@bridle/flow';
import { askedCalls } from '../steps.ts';

/** One thing that a step of the recorded run and its twin in the replay both have. */
export interface Aspect {
  title: string;
  recorded: Json | undefined;
  replayed: Json | undefined;
}

/** How two steps differ: a few words, a sentence, and the two values that show it. */
export interface Difference {
  label: string;
  why: string;
  aspect?: Aspect;
}

function requestOf(step: Step | undefined): Json | undefined {
  if (step?.type === 'model') return step.prompt;
  const question = step?.questions?.at(-1);
  return step?.sent?.arguments ?? question?.message ?? question?.arguments;
}

/** What a step gave, without what differs from one run to the next by itself, such as the ids of calls. */
export function resultOf(step: Step | undefined): Json | undefined {
  if (step?.error) return { error: { code: step.error.code, detail: step.error.detail } };
  if (!step?.reply) return step?.value;
  const calls = askedCalls(step).map(({ name, arguments: asked }) => ({ name, arguments: asked }));
  return calls.length > 0 ? { text: replyText(step.reply), calls } : replyText(step.reply);
}

/** How an aspect differs, if it does. */
export function differenceIn(aspect: Aspect): Difference | undefined {
  const name = aspect.title.toLowerCase();
  const why = firstDifference(aspect.recorded, aspect.replayed, [name]);
  return why === undefined ? undefined : { label: `Other ${name}`, why: `In the replay, ${why}`, aspect };
}

function requestDifference(recorded: Step, replayed: Step): Difference | undefined {
  const readers: Record<string, (step: Step) => Json | undefined> = {
    Node: ({ node }) => node,
    Tool: ({ sent }) => sent?.tool,
    Model: ({ model }) => model,
    Instructions: ({ setup, instructions }) => setup && (instructions ?? ''),
    [replayed.type === 'model' ? 'Prompt' : 'Request']: requestOf,
  };
  for (const [title, read] of Object.entries(readers)) {
    const aspect = { title, recorded: read(recorded), replayed: read(replayed) };
    const difference = aspect.recorded !== undefined && aspect.replayed !== undefined && differenceIn(aspect);
    if (difference) return difference;
  }
  if (recorded.setup === replayed.setup) return undefined;
  return {
    label: 'Other set-up',
    why: 'The agent’s tools, output schema or options are not those of the recorded run.',
  };
}

/** Why a step diverged though all that was recorded of its request is the same. */
function unseenCause(recorded: Step, { type, sent }: Step): string {
  if (resultOf(recorded) === undefined) return 'The recorded run got no answer here.';
  if (type === 'model') return 'The model is told other results of its earlier calls.';
  return sent
    ? 'The arguments are the same, but the tool’s definition or its node’s settings are not.'
    : 'It asks a person something else.';
}

/** The first way in which a step differs from its twin, taking what it asked before what it got. */
export function differenceOf(recorded: Step | undefined, replayed: Step | undefined): Difference | undefined {
  const result = { title: 'Result', recorded: resultOf(recorded), replayed: resultOf(replayed) };
  if (!replayed) return { label: 'Not in the replay', why: 'The replay did not make this step.', aspect: result };
  const request = { title: 'Request', recorded: requestOf(recorded), replayed: requestOf(replayed) };
  const hasDiverged = replayed.status === 'diverged';
  if (!recorded) {
    return { label: 'New step', why: 'The recorded run has no such step.', aspect: hasDiverged ? request : result };
  }
  const asked = requestDifference(recorded, replayed);
  if (asked) return asked;
  if (hasDiverged) return { label: 'Other request', why: unseenCause(recorded, replayed), aspect: request };
  if (replayed.status === 'cancelled' && recorded.status !== 'cancelled') {
    return { label: 'Not finished', why: 'The replay stopped before this step ended.', aspect: result };
  }
  const wayOut = ({ port, status }: Step): string => port ?? status;
  const way = differenceIn({ title: 'Outcome', recorded: wayOut(recorded), replayed: wayOut(replayed) });
  if (way) return { ...way, aspect: result };
  return (
    differenceIn(result) ?? differenceIn({ title: 'Status', recorded: recorded.responds, replayed: replayed.responds })
  );
}
