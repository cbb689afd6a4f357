import type { FlowSummary } from '@bridle/api';
import type { FlowFile, Json } from '@bridle/flow';
import type { NewKey } from '../settings/keys/use-create-key.ts';

/** What the panel of each way to call a flow is given. */
export interface WayProps {
  summary: FlowSummary;
  /** The live version's file. */
  live: FlowFile;
  /** A key that was just created, for snippets to fill in. */
  apiKey: string | undefined;
  onNewKey: (key: NewKey) => void;
  /** An input that fits the live version, and a customer if it reads one. */
  example: { input: Json; customer: string | undefined };
}
