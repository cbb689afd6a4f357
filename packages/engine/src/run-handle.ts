import type { RunState } from '@bridle/flow';

/** The way to wait for a run, whether it is in this process's memory, queued, or was started earlier. */
export interface RunHandle {
  id: string;
  /** Resolves once the run is on disk, so that it survives a crash. */
  stored(): Promise<void>;
  /** Resolves with its state once it has ended or parked, and that is on disk. */
  endedOrParked(): Promise<RunState>;
  /** Whether it fails at once because its input does not fit its flow. */
  hasBadInput(): boolean;
  /** Its state and stored size, if they can be had without reading the journal. They may be ahead of the disk. */
  peek(): { state: RunState; characters: number } | undefined;
}
