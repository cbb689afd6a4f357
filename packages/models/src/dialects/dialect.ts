import type { JsonSchema, ModelPart, TokenUsage, ToolDefinition } from '@bridle/flow';
import type { Connection } from '../http/connection.ts';
import type { Attempt } from '../step/quirks.ts';

/** One try at a step, in no provider's terms. */
export interface Prompt extends Attempt {
  system: string | undefined;
  /** Declared on the last step too, since a history of calls may be rejected without them. */
  tools: readonly ToolDefinition[];
  mayCallTools: boolean;
  /** The schema that the provider is asked to hold the answer to. */
  schema: JsonSchema | undefined;
  outputLimit: number | undefined;
  streams: boolean;
  signal: AbortSignal;
}

/** What is known of a try before it ends. */
export interface Progress {
  /** Takes the next piece of a streamed answer. `hasReasoned` says that reasoning has come apart from it. */
  show(text: string, hasReasoned?: boolean): void;
  /** The text that has reached the caller. Once there is any, the step cannot start over. */
  readonly shown: string;
  usage: TokenUsage;
}

/** A reply as the provider gave it. */
export interface Outcome {
  parts: ModelPart[];
  /** Why it ended, in the provider's word. */
  end: string | undefined;
  /** What else the provider said of that end. */
  detail?: string;
}

/** Sends one try to one model. */
export type Ask = (prompt: Prompt, progress: Progress) => Promise<Outcome>;

/** Thrown by an `Ask` that has learned how to ask better, and is to be called again at once. */
export class AskAgain extends Error {}

/** All that differs between the providers' protocols. */
export interface Dialect {
  /** Sent with every request. The key is empty when there is none. */
  headers(apiKey: string): Record<string, string>;
  load(model: string, connection: Connection): Promise<Ask>;
  /** Whether the provider can hold the answer to this schema and still call tools. */
  canConstrain(schema: JsonSchema, hasTools: boolean, model: string): boolean;
  modelListPath(cursor: string | undefined): string;
  /** Throws when the page is not a model list. */
  readModelList(page: unknown): { names: string[]; cursor?: string };
}

/** The lower of the agent's token cap and the budget's. */
export function outputCap({ options: { maxTokens }, outputLimit }: Prompt): number | undefined {
  return maxTokens && outputLimit ? Math.min(maxTokens, outputLimit) : (maxTokens ?? outputLimit);
}
