import type { Step } from '@bridle/flow';

const marks = [
  { flag: 'isPinned', label: 'Pinned', meaning: 'This node did not run. Its pinned value stood in.' },
  { flag: 'isReused', label: 'Reused', meaning: 'Taken over from the earlier run. Nothing was sent or charged again.' },
  { flag: 'isHandled', label: 'Handled', meaning: 'An error port or the model got this failure, so the run went on.' },
] as const;

/** What is out of the ordinary in how a step came by its outcome. */
export function marksOf(step: Step): (typeof marks)[number][] {
  return marks.filter(({ flag }) => step[flag]);
}
