import type { ModelOptions } from '@bridle/flow';
import type { Fault } from '../http/fault.ts';
import type { PromptMessage } from '../model.ts';
import { hasPart } from './has-part.ts';

/** Ways in which a server departs from its protocol, each by the refusal that shows it. An address does not tell. */
const refusals = {
  /** A signature does not hold, perhaps since the key is another account's. It says nothing of the next conversation. */
  staleReasoning:
    /(invalid|corrupted)\W+(thought )?signature|signature is not valid|encrypted.content.*not be (verified|decrypted)/i,
  needsReasoning: /(reasoning|thinking).*(must be passed back|is missing in assistant)|Expected `thinking`/,
  refusesReasoning:
    /messages.*\breasoning(_content|_details)?\b.*(unsupported|not permitted)|extra_forbidden.*"reasoning(_content|_details)?"/s,
  alwaysReasons: /reasoning.effort|reasoning is mandatory|'none' is not supported/i,
  needsCompletionTokens: /use 'max_completion_tokens'/i,
  needsRandomSeed: /extra_forbidden.*"seed"/s,
  needsShortIds: /Tool call id was .* length of 9/,
  refusesStreamOptions: /stream_options/,
  refusesCache: /cache_control/,
};

export type Quirk = keyof typeof refusals;

/** What of a try bears on its quirks. */
export interface Attempt {
  messages: readonly PromptMessage[];
  options: ModelOptions;
  quirks: ReadonlySet<Quirk>;
}

const conditions: Partial<Record<Quirk, (prompt: Attempt) => boolean>> = {
  staleReasoning: ({ messages }) => hasPart(messages, ({ type }) => type === 'reasoning'),
  alwaysReasons: ({ options }) => options.reasoning === 'none',
};

/** The quirk that a refusal shows, unless the prompt allowed for it already. */
export function quirkIn({ code, message }: Fault, prompt: Attempt): Quirk | undefined {
  if (code !== 'model_rejected') return undefined;
  // Servers quote the request after their reason, and the patterns are not for text of any length.
  const reason = message.slice(0, 1000);
  return (Object.keys(refusals) as Quirk[]).find(
    (quirk) => !prompt.quirks.has(quirk) && refusals[quirk].test(reason) && (conditions[quirk]?.(prompt) ?? true),
  );
}
