import { STATUS_CODES } from 'node:http';
import { retryAfterSeconds } from '@bridle/egress';
import { BridleError, toBridleError } from '@bridle/flow';
import { ProtocolError, SdkError, SdkErrorCode } from '@modelcontextprotocol/client';
import { badReply } from '../../failures.ts';
import type { Exchange } from './exchange.ts';

const advice: Record<number, string> = {
  401: ' Check its token.',
  403: ' Check its token.',
  404: ' Check that its address is a streamable HTTP endpoint, which often ends in /mcp.',
};
advice[405] = advice[404] as string;

/** What the server's reply says went wrong, if it says so. */
function statedFailure(error: unknown, { head, call }: Exchange, origin: string): BridleError | undefined {
  if (error instanceof ProtocolError)
    return badReply('mcp_error', `The MCP server answered with error ${error.code}: ${error.message}`);
  if (error instanceof SdkError && error.code === SdkErrorCode.UnsupportedResultType)
    return badReply('mcp_error', 'The tool wants more input during its call, which Bridle does not give.');
  if (!head || head.status < 300) return undefined;
  const { status, headers } = head;
  const more = status < 400 ? ' Use the address that it redirects to.' : status === 404 && call ? '' : advice[status];
  const detail = `${origin} answered ${`${status} ${STATUS_CODES[status] ?? ''}`.trim()}.${more ?? ''}`;
  const options = { delivery: 'answered', retryAfter: retryAfterSeconds(headers), data: { status } } as const;
  return new BridleError('http_error', detail, options);
}

/** For JSON that is no message of the protocol, the client's text is a dump of its parser's complaints. */
function reasonOf({ message }: SdkError): string {
  const [line = ''] = message.split('\n');
  return /[[{]\s*$/.test(line) ? 'Its reply is JSON, but not MCP’s. For an ordinary API, make an API tool.' : line;
}

/**
 * Words what the client threw, with what became of the tool's call. Whatever fails before that call leaves it unsent.
 * After it, only a stated failure is an answer: a stream begins before the tool has done anything.
 */
export async function failureOf(
  error: unknown,
  exchange: Exchange,
  url: URL,
  signal: AbortSignal,
): Promise<BridleError> {
  const { call, failure } = exchange;
  const undelivered = await call;
  if (undelivered) return undelivered;
  const stopped = signal.aborted ? toBridleError(signal.reason) : undefined;
  if (!call) {
    const cause = stopped ?? failure ?? statedFailure(error, exchange, url.origin);
    if (cause) return cause.delivery === 'refused' ? cause : cause.with({ delivery: 'unsent' });
    const why = error instanceof SdkError && !exchange.signal.aborted ? ` ${reasonOf(error)}` : '';
    return new BridleError('mcp_error', `${url.origin}${url.pathname} did not answer as an MCP server.${why}`, {
      delivery: 'unsent',
    });
  }
  const stated = failure?.code === 'reply_too_large' ? failure : statedFailure(error, exchange, url.origin);
  if (stated) return stated;
  const lost = new BridleError('connection_lost', `No result that could be read came from ${url.origin}.`);
  return stopped?.with({ delivery: undefined }) ?? lost;
}
