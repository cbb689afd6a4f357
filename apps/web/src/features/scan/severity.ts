import type { Severity } from '@bridle/scan';
import type { Tone } from '../../ui/chip.tsx';

export const severityTones: Record<Severity, Tone> = { high: 'failed', medium: 'waiting', low: 'neutral' };

/** The node of this flow that a step of a finding's path is, or is inside. */
export function ownNode(step: string | undefined): string {
  return step?.split('/')[0] ?? '';
}
