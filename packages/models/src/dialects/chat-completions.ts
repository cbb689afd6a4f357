import { asText, type Json, type JsonObject, parseJson } from '@bridle/flow';
import { z } from 'zod';
import { reportedFault } from '../http/fault.ts';
import { sdkSettings } from '../http/sdk-fetch.ts';
import { isStrictSchema } from '../step/strict-schema.ts';
import type { Dialect } from './dialect.ts';

// Ollama's `data` is null when it has no models.
const modelList = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

interface Completion {
  error?: Json;
  choices?: { message?: { tool_calls?: { function?: { arguments?: Json } }[] } }[];
}

function readCompletion(text: string): Completion {
  const completion = parseJson<Completion>(text);
  if (completion.error) throw reportedFault(completion.error);
  // Some servers send the arguments as an object, or leave them out.
  for (const call of completion.choices?.[0]?.message?.tool_calls ?? []) {
    if (call.function) call.function.arguments = asText(call.function.arguments);
  }
  return completion;
}

const openAiReasoningModel = /^(o\d|gpt-[5-9])/;

/** Behind a proxy, these models still reject `max_tokens`, and sampling options while they reason. */
function forOpenAiReasoning({ max_tokens, temperature, top_p, ...rest }: JsonObject): Record<string, unknown> {
  const sampling = rest.reasoning_effort === 'none' && { temperature, top_p };
  return { ...rest, ...sampling, max_completion_tokens: max_tokens };
}

/** OpenAI's Chat Completions, as Ollama, vLLM, llama.cpp and proxies speak it. */
export const chatCompletions: Dialect = {
  headers: (apiKey) => ({ ...(apiKey && { authorization: `Bearer ${apiKey}` }) }),
  marksFailures: false,
  async load(name, connection) {
    const { OpenAICompatibleChatLanguageModel } = await import('@ai-sdk/openai-compatible');
    const address = `${connection.baseUrl}/chat/completions`;
    const url = connection.locate(address);
    const model = new OpenAICompatibleChatLanguageModel(name, {
      // Stored replies keep their metadata under this name.
      provider: 'compatible',
      url: () => address,
      fetch: sdkSettings(connection, true).fetch,
      includeUsage: true,
      supportsStructuredOutputs: true,
      transformRequestBody: openAiReasoningModel.test(name) ? forOpenAiReasoning : undefined,
    });
    return {
      // The two halves of `doGenerate`, without the Headers, Response and web streams that it puts between them.
      async generate(call) {
        const { body } = await model.prepareRequest(call);
        const request = { method: 'POST', url, body: JSON.stringify(body), signal: call.abortSignal };
        return model.convertResponse({ body: readCompletion(await connection.text(request)) });
      },
      stream: (call) => model.doStream(call),
    };
  },
  // Local servers apply the schema's grammar to the whole reply, which leaves no way to call a tool.
  canConstrain: (schema, hasTools) => !hasTools && schema.type === 'object',
  providerOptions: (output) => output && { compatible: { strictJsonSchema: isStrictSchema(output) } },
  modelListPath: () => '/models',
  readModelList: (page) => ({ names: (modelList.parse(page).data ?? []).map(({ id }) => id) }),
};
