import { BridleError, refusal } from '@bridle/flow';

/** Refuses a call for a fault that its schema cannot express. */
export function invalidArguments(detail: string): BridleError {
  return refusal('invalid_arguments', detail);
}

/** Fails a call on a reply that would be no better if it were asked for again. */
export function badReply(code: string, detail: string): BridleError {
  return new BridleError(code, detail, { delivery: 'answered', retryable: false });
}

/** A user's text, quoted for a message. It is never cut, since part of a secret would not be redacted. */
export function quoted(text: string): string {
  return text.length > 200 ? `A text of ${text.length} characters` : JSON.stringify(text);
}
