import type { TestResult } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';

/** How a replay fell short of its test case. */
export function Differences({ result: { name, differences } }: { result: TestResult }): ReactNode {
  if (differences.length === 0) return null;
  return (
    <ul
      aria-label={`Differences in ${name}`}
      className="grid gap-1 rounded-control bg-failed-bg px-2.5 py-2 font-mono text-sm text-failed wrap-anywhere"
    >
      {differences.map((difference, index) => (
        <li key={index}>{difference}</li>
      ))}
    </ul>
  );
}

/** Leads to the run that a test case was replayed in. */
export function ReplayLink({ slug, run, onClick }: { slug: string; run: string; onClick?: () => void }): ReactNode {
  return (
    <Link
      to="/flows/$slug/runs/$runId"
      params={{ slug, runId: run }}
      className="link shrink-0 text-sm"
      onClick={onClick}
    >
      Open the replay
    </Link>
  );
}
