import { z } from 'zod';
import { isStrictSchema } from '../../step/strict-schema.ts';
import type { Dialect } from '../dialect.ts';
import { MessageReader } from './message-reader.ts';

const modelList = z.object({
  data: z.array(z.object({ id: z.string() })),
  has_more: z.boolean().optional(),
  last_id: z.string().nullish(),
});

/** Anthropic's Messages API. */
export const anthropic: Dialect = {
  headers: (apiKey) => ({ 'anthropic-version': '2023-06-01', ...(apiKey && { 'x-api-key': apiKey }) }),
  async load(model, connection) {
    const { writeRequest } = await import('./write-request.ts');
    const url = connection.locate('/messages');
    return async (prompt, progress) => {
      const reader = new MessageReader(progress);
      // Always a stream: a long reply would leave the connection idle, and Anthropic ends that after ten minutes.
      const request = { ...(await writeRequest(model, prompt)), url, streams: true, signal: prompt.signal };
      await connection.exchange(request, reader);
      return reader.outcome();
    };
  },
  canConstrain: isStrictSchema,
  modelListPath: (cursor) => `/models?${new URLSearchParams({ limit: '1000', ...(cursor && { after_id: cursor }) })}`,
  readModelList(page) {
    const { data, has_more, last_id } = modelList.parse(page);
    return { names: data.map(({ id }) => id), cursor: (has_more && last_id) || undefined };
  },
};
