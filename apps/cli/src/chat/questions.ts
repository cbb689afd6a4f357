import { asText, type Decision, isJsonObject } from '@bridle/flow';
import type { Approval } from '@bridle/sdk';
import type { Input } from './input.ts';
import { oneLine, spelledOut } from './safe-text.ts';
import type { Screen } from './screen.ts';

const LONGEST_REASON = 2000;
const NO_TERMINAL = 'There was no terminal to ask on.';

interface Verdict {
  decision: Decision;
  reason?: string;
}

/** The whole request, with nothing cut and nothing invisible. */
export function requestLines({ request, arguments: given }: Pick<Approval, 'request' | 'arguments'>): string[] {
  if (!request || request.recipients || request.connection)
    return JSON.stringify({ ...given, ...request }, null, 2)
      .split('\n')
      .map(spelledOut);
  const { method, url, headers, body } = request;
  const named = Object.entries(isJsonObject(headers) ? headers : {}).map(
    ([name, value]) => `${name}: ${asText(value)}`,
  );
  const content = asText(body) ? ['', ...asText(body).split('\n')] : [];
  return [`${asText(method)} ${asText(url)}`, ...named, ...content].map(spelledOut);
}

function verdictOnProposal(answer: string): Verdict {
  if (/^y(es)?$/i.test(answer)) return { decision: 'approve' };
  return { decision: 'decline', reason: /^(no?)?$/i.test(answer) ? undefined : answer.slice(0, LONGEST_REASON) };
}

function verdictOnOutcome(answer: string): Verdict {
  if (/^r(etry)?$/i.test(answer)) return { decision: 'retry' };
  return { decision: /^d(one)?$/i.test(answer) ? 'done' : 'fail' };
}

/** Shows what waits, and asks. Whatever is not a clear yes sends nothing. */
export async function askAbout(
  approval: Approval,
  screen: Screen,
  input: Pick<Input, 'ask'>,
  signal: AbortSignal,
): Promise<Verdict> {
  const isProposal = approval.kind === 'approval';
  const heading = isProposal ? 'proposes this request:' : 'sent this request, which may or may not have taken effect.';
  // An approval node has a message, and sends nothing.
  const { message } = approval;
  screen.line(oneLine(message ? `${approval.node} asks:` : `${approval.tool} ${heading}`), 'yellow');
  for (const line of message ? message.split('\n').map(spelledOut) : requestLines(approval)) screen.line(`│ ${line}`);
  if (approval.detail) screen.line(oneLine(approval.detail), 'yellow');
  if (!input.ask) return { decision: isProposal ? 'decline' : 'fail', reason: NO_TERMINAL };
  const question = isProposal
    ? `${message ? 'Approve' : 'Send it'}? [y/N, or a reason to decline] `
    : '[r]etry, count as [d]one, or [F]ail? ';
  const answer = (await input.ask(question, signal)).trim();
  return isProposal ? verdictOnProposal(answer) : verdictOnOutcome(answer);
}
