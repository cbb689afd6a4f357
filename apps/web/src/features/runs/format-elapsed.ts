import { formatDuration } from '../../format.ts';

/** The time between two moments of a journal, whose clock counts whole milliseconds: none at all reads "<1 ms". */
export function formatElapsed(milliseconds: number): string {
  return milliseconds < 1 ? '<1 ms' : formatDuration(milliseconds);
}
