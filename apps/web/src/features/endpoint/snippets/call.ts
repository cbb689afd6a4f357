import type { Json } from '@bridle/flow';

/** How a caller gets a run's result. */
export type CallMode = 'waiting' | 'async' | 'streamed';

/** A call to a published flow, to be written in some language. */
export interface Call {
  url: string;
  /** Without one, the snippet reads it from the environment. */
  key: string | undefined;
  input: Json;
  mode: CallMode;
  customer?: string;
  /** Whether the flow is known to answer with a file. */
  answersFile?: boolean;
}

export const KEY_VARIABLE = 'BRIDLE_API_KEY';
/** Stands for the key where no variable can. */
export const KEY_PLACEHOLDER = 'YOUR_LIMITED_KEY';

/** A call's headers, other than its key. */
export function headersOf({ mode, customer }: Call): [name: string, value: string][] {
  return Object.entries({
    'Content-Type': 'application/json',
    ...(customer && { 'Bridle-Customer': customer }),
    ...(mode === 'async' && { Prefer: 'respond-async' }),
    ...(mode === 'streamed' && { Accept: 'text/event-stream' }),
  });
}
