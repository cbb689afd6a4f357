import type { RunEvent, RunState } from '@bridle/flow';
import type { RunHeader } from './journal.ts';

/** A run whose events were just stored. Its state may have read later events too. */
export interface ObservedRun {
  readonly header: RunHeader;
  readonly state: RunState;
}

/** Hears of a run's events once they are on disk, in the process that stored them. */
export type JournalReader = (run: ObservedRun, stored: readonly { event: RunEvent }[]) => void;

/** The engine's one hook: alerts, logs, readiness, metrics and traces are readings of it. It must not throw or wait. */
export interface JournalObserver {
  stored: JournalReader;
  /** Hears of each commit, which many runs share, with its error's code if it failed. */
  committed(milliseconds: number, failure: string | undefined): void;
}
