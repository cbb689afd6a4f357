import type { ToolDraft } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { plural } from '../../../format.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Page } from '../../../ui/page.tsx';
import { toast } from '../../../ui/toast.tsx';
import { SaveState } from '../draft/save-state.tsx';
import { createStudio } from '../draft/studio-context.ts';
import { useDraftStates } from '../draft/use-draft-states.ts';
import { confirmReview, usePublish } from '../publishing/use-publish.tsx';
import { SelectAll, toggled } from '../selection.tsx';
import { SharedCard } from './shared-card.tsx';
import { ToolSummary } from './tool-summary.tsx';

/** Reviews and publishes several drafts at once. One that is refused does not stop the rest. */
export function TogetherScreen({ opened, missing }: { opened: ToolDraft[]; missing: string[] }): ReactNode {
  const [studios] = useState(() => opened.map(createStudio));
  const [queues] = useState(() => studios.map(({ queue }) => queue));
  const unpublished = useDraftStates(queues).flatMap(({ draft }) => (draft.changed ? draft.name : []));
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set(opened.map(({ name }) => name)));
  const [failures, setFailures] = useState(new Map<string, string>());
  const tick = useCallback((name: string, isOn: boolean) => setTicked((names) => toggled(names, [name], isOn)), []);
  const chosen = studios.filter(({ name }) => ticked.has(name) && unpublished.includes(name));
  const { publish, dialog } = usePublish();
  useEffect(() => () => void refresh('GET /api/tools', 'GET /api/tools/:name'), []);

  const publishing = useMutation({
    async mutationFn() {
      const failed = new Map<string, string>();
      for (const { name, queue } of chosen) {
        try {
          await queue.act(async (draft) => {
            const fault = draft.checks.find(({ ok, code }) => !ok && code !== 'unreviewed');
            if (fault) throw new Error('It was not published, as it failed a check. Try again.');
            return confirmReview(draft);
          });
          await queue.act(async (draft) => (await publish(draft)) ?? draft);
        } catch (error) {
          failed.set(name, (error as Error).message);
        }
      }
      setFailures(failed);
      const count = chosen.filter(({ queue }) => !queue.store.getState().draft.changed).length;
      if (count === chosen.length) toast(`Published ${plural(count, 'tool')}`);
      else toast(`Published ${count} of ${plural(chosen.length, 'tool')}. The others say why not.`, { tone: 'failed' });
    },
  });

  const action = (
    <Button
      needs="publish"
      variant="primary"
      disabled={chosen.length === 0}
      loading={publishing.isPending}
      onClick={() => publishing.mutate()}
    >
      {unpublished.length === 0 ? 'Published' : `Confirm and publish ${plural(chosen.length, 'tool')}`}
    </Button>
  );
  return (
    <Page
      title="Review together"
      breadcrumb={<Link to="/tools">Tools</Link>}
      meta={<SaveState queues={queues} />}
      actions={action}
    >
      {missing.length > 0 && (
        <Notice tone="waiting">Renamed or deleted, and so not shown: {missing.join(', ')}.</Notice>
      )}
      <fieldset disabled={publishing.isPending} className="flex min-w-0 flex-col gap-4">
        <SharedCard studios={studios} />
        <Card
          title="Tools"
          hint="Open one by its name to test it, and to choose what the model sees of its reply"
          actions={
            <>
              All <SelectAll ids={unpublished} selected={ticked} onChange={setTicked} />
            </>
          }
        >
          {studios.map((studio) => (
            <ToolSummary
              key={studio.name}
              studio={studio}
              isTicked={chosen.includes(studio)}
              onTick={tick}
              failure={failures.get(studio.name)}
            />
          ))}
        </Card>
      </fieldset>
      {dialog}
    </Page>
  );
}
