import type { Json, JsonObject } from '@bridle/flow';

/** One model step that a fake provider was asked for. */
export interface FakeRequest {
  /** With the query. */
  path: string;
  headers: Record<string, string>;
  /** The body as it was sent, and parsed. */
  text: string;
  body: JsonObject;
  stream: boolean;
  /** The names of the tools on offer. */
  tools: string[];
  /** The text of every tool result in the conversation. */
  results: string[];
}

export interface FakeCall {
  name: string;
  /** A string is sent as it is, so it can be malformed where the protocol carries text. */
  arguments?: Json;
  /** Made up when left out. `null` sends none. */
  id?: string | null;
}

/** What a fake provider answers, in any protocol. */
export interface FakeReply {
  text?: string;
  calls?: FakeCall[];
  /** An opaque value for each field that the protocol wants sent back. */
  signature?: string;
  finish?: 'length' | 'content_filter';
  /** 10 in and 5 out when left out. `null` sends none, where the protocol allows. */
  usage?: { input: number; output: number } | null;
  /** From 300 up, the reply is the vendor's error with `error` as its message. */
  status?: number;
  error?: string;
  headers?: Record<string, string>;
  /** Whether to stream, whatever was asked. */
  streams?: boolean;
  /** Replaces the whole body. */
  body?: string;
  /** In place of a stream's last event: nothing, an error event, a lost connection or silence. */
  interrupt?: 'end' | 'error' | 'drop' | 'hang';
}

/** `index` counts model steps from zero. Requests for the model list are not counted. */
export type Respond = (request: FakeRequest, index: number) => FakeReply | Promise<FakeReply>;
