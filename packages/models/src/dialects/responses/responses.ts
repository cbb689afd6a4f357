import { chatCompletions } from '../chat/chat-completions.ts';
import type { Dialect } from '../dialect.ts';
import { isOpenAiModel } from '../openai-names.ts';
import { ResponseReader } from './response-reader.ts';

// OpenAI's list does not say what a model can do, but its names do.
const notForChat = /embedding|moderation|whisper|transcribe|tts|audio|realtime|image|dall-e|sora|babbage|davinci/;

/** OpenAI's Responses API. Nothing is stored there, so reasoning travels back with the conversation. */
export const responses: Dialect = {
  headers: chatCompletions.headers,
  async load(model, connection) {
    const { writeRequest } = await import('./write-request.ts');
    const url = connection.locate('/responses');
    return async (prompt, progress) => {
      const { streams, signal } = prompt;
      const reader = new ResponseReader(progress);
      await connection.exchange({ url, body: await writeRequest(model, prompt), streams, signal }, reader);
      return reader.outcome();
    };
  },
  // Only OpenAI's own models are known to call tools while their answer is held to a schema.
  canConstrain: (schema, hasTools, model) => schema.type === 'object' && (!hasTools || isOpenAiModel(model)),
  modelListPath: chatCompletions.modelListPath,
  readModelList: (page) => ({ names: chatCompletions.readModelList(page).names.filter((id) => !notForChat.test(id)) }),
};
