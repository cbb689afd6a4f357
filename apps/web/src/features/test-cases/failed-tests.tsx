import type { TestResult } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { Differences, ReplayLink } from './differences.tsx';

/** The test cases that held publishing back, if that is what this error says. */
export function failedTestsIn(error: unknown): TestResult[] | undefined {
  return error instanceof ApiError && error.code === 'tests_failed' ? (error.problem.tests as TestResult[]) : undefined;
}

interface FailedTestsProps {
  slug: string;
  failed: TestResult[];
  onJump: () => void;
}

/** Why a draft was not published. */
export function FailedTests({ slug, failed, onJump }: FailedTestsProps): ReactNode {
  return (
    <div role="alert" className="rounded-control border">
      <p className="flex justify-between gap-2 border-b px-3 py-1.5 text-sm">
        <span className="font-medium">Not published: {plural(failed.length, 'test case')} failed</span>
        <Link to="/flows/$slug/tests" params={{ slug }} className="link" onClick={onJump}>
          Edit the test cases
        </Link>
      </p>
      <ul className="grid grid-cols-1 gap-3 p-3">
        {failed.map((result) => (
          <li key={result.run} className="grid grid-cols-1 gap-1">
            <div className="flex items-center justify-between gap-2">
              <span className="truncate font-medium">{result.name}</span>
              <ReplayLink slug={slug} run={result.run} onClick={onJump} />
            </div>
            <Differences result={result} />
          </li>
        ))}
      </ul>
    </div>
  );
}
