import type { StoredTestCase, TestResult } from '@bridle/api';
import type { Expectation } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { formatDayAndTime, plural } from '../../format.ts';
import { Chip } from '../../ui/chip.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { RemoveButton } from '../../ui/remove-button.tsx';
import { StatusChip } from '../../ui/status.tsx';
import { ValueFiles } from '../../ui/value-files.tsx';
import { Differences, ReplayLink } from './differences.tsx';
import { TestCaseDialog } from './test-case-dialog.tsx';

function summaryOf({ status, responds, error, output, calls }: Expectation): string {
  const parts = [
    status === 'succeeded' ? 'success' : 'failure',
    responds !== undefined && `status ${responds}`,
    error !== undefined && `the error ${error}`,
    output !== undefined && 'its output',
    calls && plural(calls.length, 'tool call'),
  ];
  return `Expects ${new Intl.ListFormat('en-GB').format(parts.filter((part) => typeof part === 'string'))}`;
}

interface TestCaseRowProps {
  slug: string;
  testCase: StoredTestCase;
  result: TestResult | undefined;
}

/** One test case, with how it last fared. */
export function TestCaseRow({ slug, testCase, result }: TestCaseRowProps): ReactNode {
  const { id, name, input, run, createdAt } = testCase;

  return (
    <li aria-label={name} className="grid grid-cols-1 gap-2 px-4 py-3 not-last:border-b">
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <div className="flex items-center gap-2">
            <h3 className="truncate font-semibold">{name}</h3>
            {result ? (
              <StatusChip status={result.passed ? 'succeeded' : 'failed'}>
                {result.passed ? 'Passed' : 'Failed'}
              </StatusChip>
            ) : (
              <Chip>Not run</Chip>
            )}
          </div>
          <p className="truncate font-mono text-sm text-text-2">{JSON.stringify(input).slice(0, 300)}</p>
          <p className="text-sm text-text-3">
            {summaryOf(testCase.expect)} · {formatDayAndTime(createdAt)} · from{' '}
            <Link to="/flows/$slug/runs/$runId" params={{ slug, runId: run }} className="font-mono underline">
              {run}
            </Link>
          </p>
        </div>
        {result && <ReplayLink slug={slug} run={result.run} />}
        <DialogButton needs="edit" size="sm" iconOnly={Pencil} label={`Edit ${name}`}>
          {(close) => <TestCaseDialog slug={slug} testCase={testCase} onClose={close} />}
        </DialogButton>
        <RemoveButton
          needs="edit"
          verb="Delete"
          name={name}
          consequence="Publishing no longer checks it. The run that it was saved from is not deleted."
          onConfirm={() => api.call('DELETE /api/flows/:slug/tests/:test', { slug, test: id })}
          listedBy="GET /api/flows/:slug/tests"
        />
      </div>
      <ValueFiles value={input} />
      {result && <Differences result={result} />}
    </li>
  );
}
