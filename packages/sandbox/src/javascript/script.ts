/** A code node's JavaScript. */
export interface Script {
  /** The body of a function. */
  source: string;
  /** Its variables. */
  names: string[];
  timeZone: string;
  seconds: number;
}

/** One call of a script, as a thread gets it. */
export interface Call {
  /** The variables' values, as a JSON list. */
  json: string;
  /** What the clock shows throughout. */
  now: number;
  /** Without one, a new one is drawn when the first random number is. */
  seed: string | undefined;
}

export interface Failure {
  code: string;
  detail: string;
  line?: number;
  traceback?: string;
}

/** What a call did besides ending. `seed` is set if it drew random numbers. */
export interface Traces {
  printed?: string;
  seed?: string;
}

export type Reply = Traces & ({ json: string } | { failure: Failure });

/** Calls that a thread makes one after another. */
export interface Batch {
  owner: string;
  script: Script;
  calls: Call[];
  /** For each call. The batch also ends once they have taken this long together. */
  milliseconds: number;
  /** The same for all batches of one thread. */
  memoryBytes: number;
  /** Whether the thread stops a built-in that overruns. Otherwise its caller must end the thread. */
  isGuarded: boolean;
  /** Of a batch of quick calls. It is counted up while QuickJS can be interrupted, and is odd until the batch ends. */
  progress?: Int32Array;
}
