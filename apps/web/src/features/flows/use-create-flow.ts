import type { FlowFile } from '@bridle/flow';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { api } from '../../api.ts';

/** Creates a draft from what `make` gives, and opens it in the designer. */
export function useCreateFlow<Source>(
  make: (source: Source) => FlowFile | Promise<FlowFile>,
): UseMutationResult<void, Error, Source> {
  const navigate = useNavigate();
  return useMutation({
    async mutationFn(source) {
      const { slug } = await api.call('POST /api/flows', { body: await make(source) });
      await navigate({ to: '/flows/$slug', params: { slug } });
    },
  });
}
