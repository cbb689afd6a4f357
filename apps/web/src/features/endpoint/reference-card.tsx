import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Card } from '../../ui/card.tsx';
import { Cell, Row, Table } from '../../ui/table.tsx';
import { inWorkspace } from '../../workspace-address.ts';

const headers = {
  'Authorization: Bearer KEY': 'Required. A key for this flow, or a full key.',
  'Prefer: respond-async': 'Answers 202 at once, and the run goes on.',
  'Accept: text/event-stream': 'Streams the run’s events. Rejoin at /api/runs/ID/events with Last-Event-ID.',
  'Idempotency-Key': 'For 24 hours, the same key gives the same run.',
  'Bridle-Customer': 'The customer whom the run is for. Tools read it as customer.id.',
  'Bridle-Conversation': 'An id of your choice. Agents with memory recall its earlier turns, apart for each customer.',
};

const answers = {
  200: 'Finished. The body is the output, with Bridle-Run and Bridle-Credits.',
  202: 'Async, or waiting for a person or a delay. The body is the run, with a Location.',
  401: 'The key is missing, wrong, expired or revoked.',
  402: 'The workspace is out of credits, or a budget is used up.',
  422: 'The input does not fit, or an idempotency key came with another request.',
  429: 'Too many calls. Nothing was started; wait as Retry-After says.',
  500: 'The run failed. The problem has its code, detail and run.',
};

/** A table of names and what they mean. */
export function Terms({ heads, terms }: { heads: [string, string]; terms: Record<string, string> }): ReactNode {
  return (
    <Table columns={[{ label: heads[0], className: 'w-54' }, heads[1]]}>
      {Object.entries(terms).map(([term, meaning]) => (
        <Row key={term}>
          <Cell mono>{term}</Cell>
          <Cell className="text-sm text-text-2">{meaning}</Cell>
        </Row>
      ))}
    </Table>
  );
}

/** The headers that an endpoint takes, and the answers that it gives. */
export function ReferenceCard({ slug }: { slug: string }): ReactNode {
  const links = (
    <span className="flex gap-4 text-sm whitespace-nowrap">
      <a className="link" href={inWorkspace(`/api/flows/${slug}/openapi.json`)} target="_blank" rel="noreferrer">
        OpenAPI document
      </a>
      <Link className="link" to="/reference">
        API reference
      </Link>
    </span>
  );
  return (
    <Card title="Headers and answers" hint="Send JSON, a form, text or a file." actions={links}>
      <Terms heads={['Header', 'Effect']} terms={headers} />
      <div className="border-t">
        <Terms heads={['Status', 'Meaning']} terms={answers} />
      </div>
    </Card>
  );
}
