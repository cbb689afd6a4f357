import { type Promoting, type Promotion, WORKSPACE_HEADER } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { Select } from '../../ui/select.tsx';
import { toast } from '../../ui/toast.tsx';
import { workspacePath } from '../../workspace-address.ts';
import { failedTestsIn } from '../test-cases/failed-tests.tsx';
import { useWorkspace } from '../workspaces/use-workspace.ts';
import { type Consent, Decisions, isSettled } from './decisions.tsx';
import { PromotedItems } from './promoted-items.tsx';
import { TargetLacks } from './target-lacks.tsx';
import { useTargets } from './use-targets.ts';

/** What was agreed to holds for the preview that was on screen, and no other. */
interface Answers {
  digest?: string;
  consent?: Consent;
  failedTests?: string[];
}

/** Shows what promoting a flow's live version to another workspace would do, and does just that. */
export function PromoteDialog({ slug, onClose }: { slug: string; onClose: () => void }): ReactNode {
  const from = useWorkspace().id;
  const targets = useTargets();
  const [to, setTo] = useState(targets.length === 1 ? (targets[0]?.id ?? '') : '');
  const [others, setOthers] = useState<string[]>([]);
  const [note, setNote] = useState('');
  const [answers, setAnswers] = useState<Answers>({});
  const flows = [slug, ...others];
  const send = (
    route: 'POST /api/promotions' | 'POST /api/promotion-previews',
    options?: Partial<Promoting>,
  ): Promise<Promotion> => api.call(route, { headers: { [WORKSPACE_HEADER]: to }, body: { from, flows, ...options } });
  // It is read again on coming back from the tab in which a secret was added.
  const query = useQuery({
    queryKey: ['POST /api/promotion-previews', to, flows],
    queryFn: () => send('POST /api/promotion-previews'),
    enabled: to !== '',
    staleTime: 0,
    gcTime: 0,
  });
  const preview = query.data;
  const { consent = {}, failedTests } = answers.digest === preview?.digest ? answers : {};
  const answer = (given: Answers): void => setAnswers({ digest: preview?.digest, consent, failedTests, ...given });

  async function promote(): Promise<boolean> {
    if (!preview || !isSettled(preview, consent)) return false;
    try {
      const done = await send('POST /api/promotions', {
        ...consent,
        acceptFindings: consent.acceptFindings?.trim() || undefined,
        fingerprints: preview.findings.map(({ fingerprint }) => fingerprint),
        expect: preview.digest,
        note: note.trim() || undefined,
      });
      const open = (): void => location.assign(`${workspacePath(to)}/flows/${slug}/versions`);
      toast(`Promoted to ${done.to.name}`, { action: { label: 'Open', onClick: open } });
      return true;
    } catch (error) {
      const failed = failedTestsIn(error);
      if (failed) answer({ failedTests: failed.map(({ name, differences }) => `${name}: ${differences[0]}`) });
      if (failed) return false;
      // Also when only the answer was lost, since it may then have been made.
      await query.refetch();
      // The new preview says why, in the app's own words.
      if (error instanceof ApiError && error.problem.promotion) return false;
      throw error;
    }
  }

  return (
    <FormDialog
      title={`Promote "${slug}"`}
      description="Its live version goes live there, with its tools and sub-flows. That workspace keeps its variables, secrets, trigger URLs and switches."
      size="lg"
      isLong
      submitLabel={preview ? `Promote to ${preview.to.name}` : 'Promote'}
      submitButton={{ disabled: !preview || !isSettled(preview, consent) }}
      onSubmit={promote}
      onClose={onClose}
    >
      <Field label="To">
        <Select
          value={to}
          options={targets.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(id) => {
            setTo(id);
            setOthers([]);
          }}
        />
      </Field>
      {to && (
        <QueryBoundary query={query}>
          {(promotion) => (
            <>
              <TargetLacks promotion={promotion} isChecking={query.isFetching} onCheck={() => void query.refetch()} />
              <Decisions
                promotion={promotion}
                consent={consent}
                failedTests={failedTests}
                onConsent={(given) => answer({ consent: { ...consent, ...given } })}
                onInclude={(slugs) => setOthers([...new Set([...others, ...slugs])])}
              />
              <PromotedItems promotion={promotion} />
              {promotion.outcome !== 'unchanged' && (
                <Field label="Note">
                  <Input value={note} maxLength={1500} placeholder="What changed (optional)" onText={setNote} />
                </Field>
              )}
            </>
          )}
        </QueryBoundary>
      )}
    </FormDialog>
  );
}
