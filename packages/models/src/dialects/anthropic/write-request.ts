import { AnthropicLanguageModel } from '@ai-sdk/anthropic/internal';
import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { Exchange } from '../../http/connection.ts';
import type { Prompt } from '../dialect.ts';
import { mayGoOn } from '../history.ts';
import { toSdkCall } from '../sdk-call.ts';

const LEAST_THINKING_BUDGET = 1024;
const cached = { anthropic: { cacheControl: { type: 'ephemeral' } } };

interface Body {
  max_tokens: number;
  thinking?: { budget_tokens?: number };
}

/**
 * Marks the ends of the tools, the instructions and the conversation for the prompt cache, so that each is reused when
 * what follows it changes.
 */
function markForCache({ tools = [], prompt }: LanguageModelV4CallOptions, marksEnd: boolean): void {
  const system = prompt.find(({ role }) => role === 'system');
  for (const end of [tools.at(-1), system, marksEnd && prompt.at(-1)])
    if (end) Object.assign(end, { providerOptions: cached });
}

/** `max_tokens` holds the thinking budget too, and must exceed it. Thinking gets at most half of a limit. */
function holdTo(limit: number, body: Body): void {
  if (body.max_tokens <= limit) return;
  body.max_tokens = limit;
  if (!body.thinking?.budget_tokens) return;
  const budget = Math.min(body.thinking.budget_tokens, Math.floor(limit / 2));
  body.thinking = budget < LEAST_THINKING_BUDGET ? undefined : { ...body.thinking, budget_tokens: budget };
}

export async function writeRequest(modelId: string, prompt: Prompt): Promise<Pick<Exchange, 'body' | 'headers'>> {
  const call = toSdkCall(prompt, 'anthropic');
  if (!prompt.quirks.has('refusesCache')) markForCache(call, mayGoOn(prompt));
  const { args, betas } = await AnthropicLanguageModel.prepareRequest({
    modelId,
    config: { provider: 'anthropic', baseURL: '' },
    options: {
      ...call,
      maxOutputTokens: prompt.options.maxTokens,
      // The SDK's other mode forces a call to a tool of its own, which rules out thinking and a last step without tools.
      providerOptions: { anthropic: { structuredOutputMode: 'outputFormat', toolStreaming: false } },
      stream: true,
      userSuppliedBetas: new Set(),
    },
  });
  if (prompt.outputLimit) holdTo(prompt.outputLimit, args);
  return { body: args, headers: betas.size ? { 'anthropic-beta': [...betas].join(',') } : undefined };
}
