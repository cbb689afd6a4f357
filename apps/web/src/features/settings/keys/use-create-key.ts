import type { Parsed, Sent } from '@bridle/api';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';

/** A key as it is seen once, when it has just been made. */
export type NewKey = Parsed<'POST /api/keys', 'response'>;

/** Creates a key, and hands it to `onCreated` alone, so that no cache holds it. */
export function useCreateKey(
  onCreated: (key: NewKey) => void,
): UseMutationResult<void, Error, Sent<'POST /api/keys', 'body'>> {
  return useMutation({
    mutationFn: async (body) => onCreated(await api.call('POST /api/keys', { body })),
    onSuccess: () => refresh('GET /api/keys'),
  });
}
