import type { Finding } from './finding.ts';
import type { Trail, Value } from './value.ts';

export type Unit = 'credits' | 'tokens';

/** A finding, with what a calling flow needs to make it its own. */
export interface Harm extends Finding {
  trail?: Trail;
  /** Its fingerprint in the flow where the harm is done, and that flow's slug if it is a called one. */
  original: string;
  inFlow?: string;
}

/** All that the scan learns of a flow. */
export interface Conclusion {
  harms: Harm[];
  output: Value;
  /** Whether it can write with nobody asked. */
  writes: boolean;
  spends: Unit[];
}
