import type { ToolTest } from '@bridle/api';
import { asText, isJsonObject, type JsonObject } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { Notice } from '../../../ui/notice.tsx';
import { StatusChip } from '../../../ui/status.tsx';
import { JsonView } from '../../runs/json-view.tsx';
import { TextView, ValueBox } from '../../runs/text-view.tsx';

function requestText({ method, url, headers, body }: JsonObject): string {
  const lines = Object.entries(isJsonObject(headers) ? headers : {}).map(
    ([name, value]) => `${name}: ${asText(value)}`,
  );
  return [`${asText(method)} ${asText(url)}`, ...lines, ...(body === undefined ? [] : ['', asText(body)])].join('\n');
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-1">
      <h3 className="text-sm font-medium text-text-2">{title}</h3>
      {children}
    </section>
  );
}

/** What a test call sent, masked, and what came of it. */
export function TestOutcome({ outcome }: { outcome: ToolTest }): ReactNode {
  const { run, status, request, reply, result, error, credits } = outcome;
  const given = status === 'succeeded' ? result : error?.body;
  return (
    <>
      <div className="flex items-center justify-between border-t pt-3 text-sm">
        <span role="status" aria-label="Outcome" className="flex items-center gap-2 text-text-2">
          <StatusChip status={status} /> {reply && `Answered ${reply.status} · `}
          {plural(credits, 'credit')}
        </span>
        <Link to="/runs/$runId" params={{ runId: run }} className="link">
          Open run
        </Link>
      </div>
      {error && <Notice tone="failed">{error.detail}</Notice>}
      {request && (
        <Part title="Sent">
          <ValueBox>
            <TextView text={requestText(request)} />
          </ValueBox>
        </Part>
      )}
      {given !== undefined && (
        <Part title="Result, as the model gets it">
          <JsonView value={given} />
        </Part>
      )}
    </>
  );
}
