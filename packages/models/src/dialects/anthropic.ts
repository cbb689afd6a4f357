import { z } from 'zod';
import { sdkSettings } from '../http/sdk-fetch.ts';
import { isStrictSchema } from '../step/strict-schema.ts';
import { bindModel, type Dialect } from './dialect.ts';

const modelList = z.object({
  data: z.array(z.object({ id: z.string() })),
  has_more: z.boolean().optional(),
  last_id: z.string().nullish(),
});

/** Anthropic's Messages API. */
export const anthropic: Dialect = {
  headers: (apiKey) => ({ 'anthropic-version': '2023-06-01', ...(apiKey && { 'x-api-key': apiKey }) }),
  marksFailures: true,
  async load(model, connection) {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return bindModel((streams) => createAnthropic(sdkSettings(connection, streams, 'input'))(model));
  },
  canConstrain: isStrictSchema,
  // The SDK's other mode forces a call to a tool of its own, which rules out thinking and a last step without tools.
  providerOptions: (output) => output && { anthropic: { structuredOutputMode: 'outputFormat' } },
  modelListPath: (cursor) => `/models?${new URLSearchParams({ limit: '1000', ...(cursor && { after_id: cursor }) })}`,
  readModelList(page) {
    const { data, has_more, last_id } = modelList.parse(page);
    return { names: data.map(({ id }) => id), cursor: (has_more && last_id) || undefined };
  },
};
