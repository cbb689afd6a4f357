import type { JournalEntry } from '@bridle/engine';

export interface Statement {
  sql: string;
  parameters: readonly unknown[];
}

export interface Writer {
  /** Runs statements as one transaction, with any jobs that their entries need, and resolves when it is on disk. */
  commit(statements: Statement[], entries?: readonly JournalEntry[]): Promise<void>;
  /**
   * Where a plain write would hold the event loop: runs one that strangers can cause often, in a commit that others
   * share.
   */
  change?(statement: Statement): Promise<void>;
  /** Takes what was deleted or overwritten out of the database's log as well. */
  purge(): Promise<void>;
  /** Gives a little of the file's free room back to the system, or the log's if no reader is using it. */
  shrink?(what: 'file' | 'log'): Promise<void>;
}
