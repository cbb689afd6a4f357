import type { JsonObject } from '@bridle/flow';
import type { FakeReply, FakeRequest } from '../fake-reply.ts';

/** A fake reply with its defaults filled in. */
export interface Turn extends Pick<FakeReply, 'signature' | 'finish'> {
  text: string;
  calls: { id?: string; name: string; arguments: string }[];
  usage?: { input: number; output: number };
}

/** One vendor's wire format, from the server's side. */
export interface Wire {
  read(body: JsonObject): Pick<FakeRequest, 'tools' | 'results'>;
  whole(turn: Turn): object;
  /** The last event is the one that completes the reply. */
  events(turn: Turn): object[];
  /** What follows the last event. */
  trailer?(turn: Turn, body: JsonObject): string;
  error(status: number, message: string): object;
  errorEvent?(message: string): object;
  modelList(names: string[], query: URLSearchParams): object;
}

/** Text in the pieces that a stream would carry. */
export function pieces(text: string): string[] {
  return text.match(/.{1,8}/gsu) ?? [];
}

/** An event with a `type` is named after it, as Anthropic's and the Responses API's are. */
export function formatEvent(event: object): string {
  return `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}
