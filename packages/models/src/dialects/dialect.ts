import type { LanguageModelV4, LanguageModelV4CallOptions, LanguageModelV4GenerateResult } from '@ai-sdk/provider';
import type { JsonSchema } from '@bridle/flow';
import type { Connection } from '../http/connection.ts';

/** A call to the SDK, which always has a signal. */
export type SdkCall = LanguageModelV4CallOptions & { abortSignal: AbortSignal };
export type SdkResult = Pick<LanguageModelV4GenerateResult, 'content' | 'finishReason' | 'usage'>;

/** One model of the SDK, bound to a connection. */
export interface SdkModel {
  generate(call: SdkCall): PromiseLike<SdkResult>;
  stream: LanguageModelV4['doStream'];
}

/** All that differs between the providers' protocols. */
export interface Dialect {
  /** Sent with every request. The key is empty when there is none. */
  headers(apiKey: string): Record<string, string>;
  /** Whether the protocol has a way to mark a tool's result as an error. */
  marksFailures: boolean;
  /** Imports the SDK's package. */
  load(model: string, connection: Connection): Promise<SdkModel>;
  /** Whether the provider can hold the answer to this schema and still call tools. */
  canConstrain(schema: JsonSchema, hasTools: boolean): boolean;
  providerOptions?(output: JsonSchema | undefined): SdkCall['providerOptions'];
  modelListPath(cursor: string | undefined): string;
  /** Throws when the page is not a model list. */
  readModelList(page: unknown): { names: string[]; cursor?: string };
}

/** Pairs the SDK model that reads whole replies with the one that reads streams. */
export function bindModel(create: (streams: boolean) => LanguageModelV4): SdkModel {
  const whole = create(false);
  const streaming = create(true);
  return { generate: (call) => whole.doGenerate(call), stream: (call) => streaming.doStream(call) };
}
