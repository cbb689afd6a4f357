import { hasEnded, type Step } from '@bridle/flow';
import { textOf } from '../../runs/steps.ts';
import type { Turn } from './turn.ts';

/** The model steps of a turn that had said something and had no reply, with no more than it takes to show them. */
export function cutSteps({ steps }: Turn): Step[] {
  return steps
    .filter(({ partialText }) => partialText)
    .map(({ key, node, type, start, partialText }) => {
      return { key, node, type, start, end: start, partialText, status: 'cancelled', credits: 0 };
    });
}

/** A turn as the server has it, with the text that was on screen and that the server lacks. */
export function withCutText(turn: Turn, cut: readonly Step[] = []): Turn {
  if (cut.length === 0) return turn;
  const steps = new Map(turn.steps.map((step) => [step.key, step]));
  let hasUnrecordedText = false;
  for (const seen of cut) {
    const step = steps.get(seen.key);
    hasUnrecordedText ||= !step || textOf(step) === '';
    if (!step) steps.set(seen.key, seen);
    else if (!step.reply && textOf(step).length < textOf(seen).length)
      steps.set(seen.key, { ...step, partialText: seen.partialText });
  }
  return { ...turn, steps: [...steps.values()], hasUnrecordedText };
}

/** A resumed turn is streamed from its first event, and must not shrink while that catches up. */
export function isBehind(turn: Turn, shown: Turn | undefined): boolean {
  return !hasEnded(turn.status) && turn.steps.length < (shown?.steps.length ?? 0);
}
