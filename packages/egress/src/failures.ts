import { BridleError, refusal, toBridleError } from '@bridle/flow';
import { UnreadableReply } from './reply-head.ts';

/** How far a request had come when it failed. */
export type Stage = 'connecting' | 'sent' | 'accepted' | 'answered';

/** A write whose 2xx reply is lost has not failed, so it is left in doubt, like one with no reply. */
const deliveries = { connecting: 'unsent', sent: undefined, accepted: undefined, answered: 'answered' } as const;

export const stageAt = (status: number): Stage => (status < 300 ? 'accepted' : 'answered');

const causes: Record<string, string> = {
  ENOTFOUND: 'its name was not found',
  EAI_AGAIN: 'its name could not be looked up',
  ECONNREFUSED: 'it refused the connection',
  ECONNRESET: 'it reset the connection',
  EPIPE: 'it closed the connection',
  UND_ERR_SOCKET: 'it closed the connection',
  ETIMEDOUT: 'the connection timed out',
  UND_ERR_CONNECT_TIMEOUT: 'the connection timed out',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'there is no route to it',
};

/** A destination, as messages name it. */
export type Place = Pick<URL, 'origin' | 'host'>;

export function addressBlocked({ origin, host }: Place): BridleError {
  return refusal(
    'address_blocked',
    `${origin} is not at a public address. To let tools reach it, add ${host} to BRIDLE_ALLOW_HOSTS.`,
  );
}

/** A reply that would be just as bad if it were asked for again. */
export function badReply(code: string, detail: string, stage: Stage = 'answered'): BridleError {
  return new BridleError(code, detail, { delivery: deliveries[stage], retryable: false });
}

export function tooLarge({ origin }: URL, maxBytes: number): BridleError {
  return badReply('reply_too_large', `The reply from ${origin} is larger than the limit of ${maxBytes} bytes.`);
}

/** The signal's reason, with what is known of the delivery. */
export function aborted(signal: AbortSignal, stage: Stage): BridleError {
  const reason = toBridleError(signal.reason);
  return reason.delivery === deliveries[stage] ? reason : reason.with({ delivery: deliveries[stage] });
}

/** Without a status, nothing says whether a write was carried out. */
function unreadable({ status, message }: UnreadableReply, origin: string): BridleError {
  const detail = `${origin} replied${status ? ` with status ${status}` : ''}, but the reply cannot be read: ${message}.`;
  return badReply('bad_reply', detail, status ? stageAt(status) : 'sent');
}

/** Words a failure of the network. */
export function networkFailure(
  error: Error & { code?: string; reason?: string },
  { origin }: Place,
  stage: Stage,
): BridleError {
  if (error instanceof BridleError) return error;
  if (error instanceof UnreadableReply) return unreadable(error, origin);
  if (error.name === 'HTTPParserError' || error.code === 'UND_ERR_HEADERS_OVERFLOW')
    return badReply('bad_reply', `${origin} replied, but the reply cannot be read: ${error.message}.`, stage);
  if (error.code === 'UND_ERR_INVALID_ARG' && stage === 'connecting') {
    return refusal('invalid_request', `The request to ${origin} cannot be sent: ${error.message}.`);
  }
  const cause = causes[error.code ?? ''] ?? error.reason ?? (error.message || error.code);
  const options = { delivery: deliveries[stage], cause: error };
  if (stage === 'connecting') return new BridleError('unreachable', `Could not reach ${origin}: ${cause}.`, options);
  const what = stage === 'sent' ? `No reply came from ${origin}` : `The reply from ${origin} broke off`;
  return new BridleError('connection_lost', `${what}: ${cause}.`, options);
}
