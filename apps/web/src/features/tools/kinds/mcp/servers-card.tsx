import type { McpServer } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import { Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDayAndTime, plural } from '../../../../format.ts';
import { Card } from '../../../../ui/card.tsx';
import { Chip } from '../../../../ui/chip.tsx';
import { ErrorState } from '../../../../ui/error-state.tsx';
import { IconTile } from '../../../../ui/icon-tile.tsx';
import { Cell, Row, Table } from '../../../../ui/table.tsx';
import { useApi } from '../../../../use-api.ts';

function State({ server: { error, checkedAt, picked } }: { server: McpServer }): ReactNode {
  const drifted = picked.filter(({ drift }) => drift).length;
  if (error) return <Chip tone="failed">The last check failed</Chip>;
  if (drifted > 0) return <Chip tone="waiting">{plural(drifted, 'tool')} changed</Chip>;
  return (
    <span className="text-text-3">{checkedAt ? `Checked ${formatDayAndTime(checkedAt)}` : 'Not checked yet'}</span>
  );
}

/** The workspace's MCP servers, if it has any. */
export function ServersCard(): ReactNode {
  const { data, error, refetch } = useApi('GET /api/mcp-servers');
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data?.items.length) return null;
  return (
    <Card title="MCP servers" hint={data.items.length}>
      <Table aria-label="MCP servers" columns={['Name', 'Picked', 'State']}>
        {data.items.map((server) => (
          <Row key={server.name}>
            <Cell className="w-3/5 max-w-0 py-2">
              <Link
                to="/tools/$kind/$name"
                params={{ kind: 'mcp', name: server.name }}
                className="flex items-center gap-3"
              >
                <IconTile icon={Plug} size="lg" />
                <span className="grid">
                  <span className="truncate font-mono text-sm font-semibold">{server.name}</span>
                  <span className="truncate text-sm text-text-3">{server.url}</span>
                </span>
              </Link>
            </Cell>
            <Cell>{plural(server.picked.length, 'tool')}</Cell>
            <Cell>
              <State server={server} />
            </Cell>
          </Row>
        ))}
      </Table>
    </Card>
  );
}
