import { z } from 'zod';
import { sdkSettings } from '../http/sdk-fetch.ts';
import { bindModel, type Dialect } from './dialect.ts';

const modelList = z.object({
  models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).optional() })),
  nextPageToken: z.string().optional(),
});

/** Google's Gemini API. */
export const google: Dialect = {
  headers: (apiKey) => ({ ...(apiKey && { 'x-goog-api-key': apiKey }) }),
  marksFailures: true,
  async load(model, connection) {
    const { createGoogle } = await import('@ai-sdk/google');
    return bindModel((streams) => createGoogle(sdkSettings(connection, streams, 'args'))(model));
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
