import type { FlowFile } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { queryClient } from '../../query-client.ts';
import { Button } from '../../ui/button.tsx';
import { toastFailure } from '../../ui/toast.tsx';
import { flowKey } from './use-flow.ts';

/** Rescues the edits of a flow that was deleted, and opens the flow that it makes of them. */
export function SaveAsNewButton({ flow, onSaved }: { flow: FlowFile; onSaved: () => void }): ReactNode {
  const navigate = useNavigate();
  const create = useMutation({
    async mutationFn() {
      const detail = await api.call('POST /api/flows', { body: flow });
      queryClient.setQueryData(flowKey(detail.slug), detail);
      onSaved();
      await navigate({ to: '/flows/$slug', params: { slug: detail.slug } });
    },
    onError: toastFailure,
  });
  return (
    <Button needs="edit" size="sm" loading={create.isPending} onClick={() => create.mutate()}>
      Save as a new flow
    </Button>
  );
}
