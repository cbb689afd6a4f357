import type { ToolTest } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { Notice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import { StatusChip } from '../../ui/status.tsx';
import { PrintedParts } from '../runs/detail/printed-parts.tsx';
import { JsonView } from '../runs/json-view.tsx';

/** What a tool's test came to, and what it cost. */
export function TestResult({ outcome }: { outcome: ToolTest }): ReactNode {
  const { run, status, result, error, credits, stdout, requests } = outcome;
  return (
    <Section
      title="Result"
      hint={
        <span role="status" className="flex items-center gap-2">
          <StatusChip status={status} /> {plural(credits, 'credit')}
        </span>
      }
      actions={
        <Link to="/runs/$runId" params={{ runId: run }} className="link">
          Open run
        </Link>
      }
    >
      {status === 'succeeded' && <JsonView value={result} />}
      {status === 'waiting' && <Notice tone="waiting">The call has not ended yet. Open the run to follow it.</Notice>}
      {error && <Notice tone="failed">{error.detail}</Notice>}
      {error?.body !== undefined && <JsonView value={error.body} />}
      <PrintedParts requests={requests} printed={stdout} traceback={error?.traceback} />
    </Section>
  );
}
