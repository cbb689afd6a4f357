import type { PackageSet } from './sandbox.ts';

export interface SandboxOptions {
  /** Asked only for a source that imports something from outside the standard library. */
  packagesOf?(owner: string): Promise<PackageSet>;
  /** The most worker processes at once. By default two more than the cores, and from 4 to 10. */
  size?: number;
  /** A worker that has had nothing to do for this long ends. 60 by default. */
  idleSeconds?: number;
  /** Lets tests show that isolation does not rest on screening. No setting or route may lead here. */
  skipScreeningInTests?: boolean;
}
