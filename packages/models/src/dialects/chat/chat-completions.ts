import { z } from 'zod';
import type { Connection } from '../../http/connection.ts';
import type { Dialect } from '../dialect.ts';
import { type AskChat, mindingOllama } from '../ollama/minding-ollama.ts';
import { CompletionReader } from './completion-reader.ts';
import { isReasoningContent } from './reasoning.ts';
import { writeRequest } from './write-request.ts';

// Ollama's `data` is null when it has no models.
const modelList = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

function askChat(model: string, connection: Connection): AskChat {
  const url = connection.locate('/chat/completions');
  let hasReasoningContent = false;
  return async (prompt, progress, onOllama) => {
    const { streams, signal } = prompt;
    const reader = new CompletionReader(prompt, progress, onOllama);
    const body = writeRequest(model, prompt, hasReasoningContent);
    await connection.exchange({ url, body, streams, signal }, reader);
    const outcome = reader.outcome();
    hasReasoningContent ||= outcome.parts.some(isReasoningContent);
    return outcome;
  };
}

/** OpenAI's Chat Completions, as other vendors, local servers and proxies speak it. */
export const chatCompletions: Dialect = {
  headers: (apiKey) => ({ ...(apiKey && { authorization: `Bearer ${apiKey}` }) }),
  load: async (model, connection) => mindingOllama(askChat(model, connection), model, connection),
  // Local servers apply the schema's grammar to the whole reply, which leaves no way to call a tool.
  canConstrain: (schema, hasTools) => !hasTools && schema.type === 'object',
  modelListPath: () => '/models',
  readModelList: (page) => ({ names: (modelList.parse(page).data ?? []).map(({ id }) => id) }),
};
