import { randomUUID } from 'node:crypto';
import { GoogleLanguageModel } from '@ai-sdk/google/internal';
import { outputCap, type Prompt } from '../dialect.ts';
import { toSdkCall } from '../sdk-call.ts';

/** The least that every model takes. */
const LEAST_THINKING_BUDGET = 512;

export async function writeRequest(modelId: string, prompt: Prompt): Promise<object> {
  const { args } = await GoogleLanguageModel.prepareRequest({
    modelId,
    config: { provider: 'google', baseURL: '', generateId: randomUUID },
    options: { ...toSdkCall(prompt, 'google'), maxOutputTokens: outputCap(prompt) },
    isStreaming: prompt.streams,
  });
  // The cap holds thinking too, so a larger budget would leave no room for the answer.
  const { thinkingConfig } = args.generationConfig;
  const half = Math.floor((prompt.outputLimit ?? Number.POSITIVE_INFINITY) / 2);
  if (thinkingConfig?.thinkingBudget && thinkingConfig.thinkingBudget > half)
    thinkingConfig.thinkingBudget = half < LEAST_THINKING_BUDGET ? undefined : half;
  return args;
}
