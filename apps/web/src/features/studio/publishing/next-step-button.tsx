import type { ToolDraft } from '@bridle/flow/api';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Button } from '../../../ui/button.tsx';
import { toast } from '../../../ui/toast.tsx';
import { useLiveChange } from '../../scan/use-live-change.tsx';
import { toastFailure, useStudio, useToolDraft } from '../draft/studio-context.ts';
import { awaitedTools } from '../import/handed-command.ts';
import { goToFault } from './checks-footer.tsx';

/** Confirm review, and once that is done, Publish. */
export function NextStepButton(): ReactNode {
  const studio = useStudio();
  const { name, queue } = studio;
  const { reviewed, changed, checks } = useToolDraft();
  const navigate = useNavigate();
  const change = useLiveChange();

  const confirm = ({ revision }: ToolDraft): Promise<ToolDraft> =>
    api.call('POST /api/tools/:name/review', { name, body: { revision } });

  async function publish(draft: ToolDraft): Promise<ToolDraft> {
    const made = await change.make((accepting) =>
      api.call('POST /api/tools/:name/publish', { name, body: { revision: draft.revision, ...accepting } }),
    );
    if (!made) return draft;
    toast(`Published ${name} v${made.version}`, { tone: 'succeeded' });
    void refresh('GET /api/tools', 'GET /api/tools/:name');
    const published = await api.call('GET /api/tools/:name/draft', { name });
    const slug = awaitedTools.get(name)?.slug;
    if (slug) void navigate({ to: '/flows/$slug', params: { slug } });
    return published;
  }

  const step = useMutation({
    mutationFn: (action: typeof confirm) => queue.act(action),
    onError(error, action) {
      toastFailure(error);
      const failed = checks.find(({ ok }) => !ok);
      if (failed && action !== confirm && reviewed) goToFault(studio, failed);
    },
  });
  return (
    <>
      <Button
        variant="primary"
        disabled={reviewed && !changed}
        loading={step.isPending}
        onClick={() => step.mutate(reviewed ? publish : confirm)}
      >
        {reviewed ? (changed ? 'Publish' : 'Published') : 'Confirm review'}
      </Button>
      {change.dialog}
    </>
  );
}
