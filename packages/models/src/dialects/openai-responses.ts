import { sdkSettings } from '../http/sdk-fetch.ts';
import { isStrictSchema } from '../step/strict-schema.ts';
import { chatCompletions } from './chat-completions.ts';
import { bindModel, type Dialect } from './dialect.ts';

// OpenAI's list does not say what a model can do, but its names do.
const notForChat = /embedding|moderation|whisper|transcribe|tts|audio|realtime|image|dall-e|sora|babbage|davinci/;

/** OpenAI's Responses API. Nothing is stored there, so reasoning travels back encrypted. */
export const openAiResponses: Dialect = {
  headers: chatCompletions.headers,
  marksFailures: false,
  async load(model, connection) {
    const { createOpenAI } = await import('@ai-sdk/openai');
    return bindModel((streams) => createOpenAI(sdkSettings(connection, streams)).responses(model));
  },
  canConstrain: (schema) => schema.type === 'object',
  providerOptions: (output) => ({ openai: { store: false, strictJsonSchema: !!output && isStrictSchema(output) } }),
  modelListPath: chatCompletions.modelListPath,
  readModelList: (page) => ({ names: chatCompletions.readModelList(page).names.filter((id) => !notForChat.test(id)) }),
};
