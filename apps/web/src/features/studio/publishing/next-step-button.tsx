import type { ToolDraft } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Button } from '../../../ui/button.tsx';
import { toast, toastFailure } from '../../../ui/toast.tsx';
import { useStudio, useToolDraft } from '../draft/studio-context.ts';
import { awaitedTools } from '../import/handed-command.ts';
import { goToFault } from './checks-footer.tsx';
import { confirmReview, usePublish } from './use-publish.tsx';

/** Confirm review, and once that is done, Publish. */
export function NextStepButton(): ReactNode {
  const studio = useStudio();
  const { name, queue } = studio;
  const { reviewed, changed, checks } = useToolDraft();
  const navigate = useNavigate();
  const publisher = usePublish();

  async function publish(draft: ToolDraft): Promise<ToolDraft> {
    const published = await publisher.publish(draft);
    if (!published) return draft;
    toast(`Published ${name} v${published.latestVersion}`);
    const slug = awaitedTools.get(name)?.slug;
    if (slug) void navigate({ to: '/flows/$slug', params: { slug } });
    return published;
  }

  const step = useMutation({
    mutationFn: (action: typeof publish) => queue.act(action),
    onError(error, action) {
      toastFailure(error);
      const failed = checks.find(({ ok }) => !ok);
      if (failed && action !== confirmReview && reviewed) goToFault(studio, failed);
    },
  });
  return (
    <>
      <Button
        needs={reviewed ? 'publish' : 'edit'}
        variant="primary"
        disabled={reviewed && !changed}
        loading={step.isPending}
        onClick={() => step.mutate(reviewed ? publish : confirmReview)}
      >
        {reviewed ? (changed ? 'Publish' : 'Published') : 'Confirm review'}
      </Button>
      {publisher.dialog}
    </>
  );
}
