import type { ToolSummary } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { Card } from '../../ui/card.tsx';
import { Chip } from '../../ui/chip.tsx';
import { OnlyWith } from '../../ui/needs.tsx';
import { Cell, Row, Table } from '../../ui/table.tsx';
import { appKinds } from './kinds/registry.ts';
import { OwnToolLink } from './own-tool-link.tsx';
import { ToolTile } from './tool-list.tsx';

function OwnToolRow({ tool }: { tool: ToolSummary }): ReactNode {
  const { name, kind, title, description, latest, usedBy } = tool;
  return (
    <Row>
      <Cell className="w-3/5 max-w-0 py-2">
        <OwnToolLink name={name} kind={kind} className="flex items-center gap-3">
          <ToolTile tool={tool} />
          <span className="grid">
            <span className="truncate font-mono text-sm font-semibold">{name}</span>
            <span className="truncate text-sm text-text-3">{description || 'No description'}</span>
          </span>
        </OwnToolLink>
      </Cell>
      <Cell>{title}</Cell>
      <Cell>{latest ? <Chip>v{latest.version}</Chip> : <Chip tone="waiting">Draft</Chip>}</Cell>
      <Cell className={usedBy.length > 0 ? undefined : 'text-text-3'}>
        <span title={usedBy.map((flow) => flow.name).join('\n')}>
          {usedBy.length > 1 ? plural(usedBy.length, 'flow') : (usedBy[0]?.name ?? 'No flow')}
        </span>
      </Cell>
    </Row>
  );
}

/** The tools that the workspace has made. */
export function OwnTools({ tools }: { tools: ToolSummary[] }): ReactNode {
  const drafts = tools.flatMap(({ name, kind, latest }) =>
    appKinds.get(kind)?.studio?.isReviewedTogether && !latest ? name : [],
  );
  const review = drafts.length > 1 && (
    <OnlyWith needs="edit">
      <Link to="/tools/review" search={{ tools: drafts.join(',') }} className="link">
        Review {drafts.length} drafts together
      </Link>
    </OnlyWith>
  );
  return (
    <Card title="Your tools" hint={tools.length || undefined} actions={review}>
      {tools.length === 0 ? (
        <p className="p-4 text-text-2">
          None yet. Import an API from a cURL command or an OpenAPI document, add an MCP server, or write a function in
          Python.
        </p>
      ) : (
        <Table stacked aria-label="Your tools" columns={['Name', 'Kind', 'Version', 'Used by']}>
          {tools.map((tool) => (
            <OwnToolRow key={tool.name} tool={tool} />
          ))}
        </Table>
      )}
    </Card>
  );
}
