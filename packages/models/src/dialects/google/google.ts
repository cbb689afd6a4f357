import { z } from 'zod';
import type { Dialect } from '../dialect.ts';
import { CandidateReader } from './candidate-reader.ts';

/** For one reply, which then counts as cut at the token cap. */
const MAX_REQUESTS = 16;

const modelList = z.object({
  models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).optional() })),
  nextPageToken: z.string().optional(),
});

/** Google's Gemini API. */
export const google: Dialect = {
  headers: (apiKey) => ({ ...(apiKey && { 'x-goog-api-key': apiKey }) }),
  async load(model, connection) {
    const { writeRequest } = await import('./write-request.ts');
    const path = model.includes('/') ? `/${model}` : `/models/${model}`;
    return async (prompt, progress) => {
      const { streams, signal } = prompt;
      const url = connection.locate(`${path}:${streams ? 'streamGenerateContent?alt=sse' : 'generateContent'}`);
      const body = await writeRequest(model, prompt);
      const reader = new CandidateReader(progress);
      let continuationToken: string | undefined;
      let requests = 0;
      // A very long reply takes several requests. The server holds them all to the one token cap.
      do {
        await connection.exchange({ url, body: { ...body, continuationToken }, streams, signal }, reader);
        continuationToken = ++requests < MAX_REQUESTS ? reader.takeContinuation() : undefined;
      } while (continuationToken);
      return reader.outcome();
    };
  },
  // Models before Gemini 3 reject a JSON response type beside tools.
  canConstrain: (_schema, hasTools) => !hasTools,
  modelListPath: (cursor) =>
    `/models?${new URLSearchParams({ pageSize: '1000', ...(cursor && { pageToken: cursor }) })}`,
  readModelList(page) {
    const { models, nextPageToken } = modelList.parse(page);
    const chatModels = models.filter((model) => model.supportedGenerationMethods?.includes('generateContent') ?? true);
    return { names: chatModels.map(({ name }) => name.replace(/^models\//, '')), cursor: nextPageToken };
  },
};
