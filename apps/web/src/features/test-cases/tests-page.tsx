import type { StoredTestCase, TestResult } from '@bridle/api';
import { isSameJson } from '@bridle/flow';
import { Download, FlaskConical, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { ButtonLink } from '../../ui/button-link.tsx';
import { Card } from '../../ui/card.tsx';
import { CodeBlock } from '../../ui/code-block.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Notice } from '../../ui/notice.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useDraft, useDraftState } from '../flow/draft/draft-context.tsx';
import { ExportDialog } from '../flows/export-dialog.tsx';
import { TestCaseRow } from './test-case-row.tsx';
import { useTestCases } from './use-test-cases.ts';
import { type TestRound, useTestResults } from './use-test-results.ts';

/** A result says nothing of a case whose expectation has changed since. */
function resultOf({ id, expect }: StoredTestCase, round: TestRound | undefined): TestResult | undefined {
  const asRun = round?.cases.find((other) => other.id === id);
  return isSameJson(asRun?.expect, expect) ? round?.results.find((result) => result.id === id) : undefined;
}

function TestCases({ slug, cases }: { slug: string; cases: StoredTestCase[] }): ReactNode {
  const round = useTestResults(cases);
  const flow = useDraftState((state) => state.flow);
  const results = cases.map((testCase) => resultOf(testCase, round.data));
  const passed = results.filter((result) => result?.passed).length;
  const failed = results.filter((result) => result?.passed === false).length;
  const actions = (
    <>
      <span role="status" aria-label="Test results" className="text-text-2">
        {passed + failed > 0 && `${passed} passed, ${failed} failed`}
      </span>
      <Button needs="run" icon={Play} loading={round.isFetching} onClick={() => round.refetch()}>
        Run all on the draft
      </Button>
    </>
  );
  return (
    <>
      {round.error && <Notice tone="failed">{round.error.message}</Notice>}
      {round.data && !isSameJson(round.data.flow, flow) && (
        <Notice tone="waiting">The draft has changed since these results. Run the test cases again.</Notice>
      )}
      <Card title="Test cases" hint="Replayed on recorded answers: nothing is sent or charged" actions={actions}>
        <ul aria-label="Test cases">
          {cases.map((testCase, index) => (
            <TestCaseRow key={testCase.id} slug={slug} testCase={testCase} result={results[index]} />
          ))}
        </ul>
      </Card>
    </>
  );
}

function InContinuousIntegration(): ReactNode {
  const draft = useDraft();
  const { slug } = draft;
  const action = (
    <DialogButton icon={Download} label="Export with test cases">
      {(close) => <ExportDialog slug={slug} withTests draft={draft} onClose={close} />}
    </DialogButton>
  );
  return (
    <Card padded title="In CI" hint="An export runs them with no server, secret or network" actions={action}>
      <CodeBlock code={`bridle test ${slug}.json`} />
    </Card>
  );
}

/** A flow's test cases, and what they make of its draft. */
export function TestsPage(): ReactNode {
  const { slug } = useDraft();
  const toRuns = (
    <ButtonLink to="/flows/$slug/runs" params={{ slug }}>
      Pick a run
    </ButtonLink>
  );
  return (
    <QueryBoundary query={useTestCases(slug)}>
      {(cases) =>
        cases.length > 0 ? (
          <div className="mx-auto flex w-full max-w-5xl flex-col gap-4 p-3 md:p-6">
            <TestCases slug={slug} cases={cases} />
            <InContinuousIntegration />
          </div>
        ) : (
          <EmptyState icon={FlaskConical} title="No test cases yet" action={toRuns}>
            Open a run that went as it should, and choose “Save as test”. Each one is replayed on the draft before you
            publish, at no charge.
          </EmptyState>
        )
      }
    </QueryBoundary>
  );
}
