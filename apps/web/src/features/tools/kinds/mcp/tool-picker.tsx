import type { McpServerDetail } from '@bridle/api';
import { type RemoteTool, toolNameFault } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../../../api.ts';
import { plural } from '../../../../format.ts';
import { matchesSearch } from '../../../../matches-search.ts';
import { refresh } from '../../../../shell/refresh.ts';
import { Button } from '../../../../ui/button.tsx';
import { Card } from '../../../../ui/card.tsx';
import { SearchInput } from '../../../../ui/input.tsx';
import { Table } from '../../../../ui/table.tsx';
import { snakeCase } from '../../../studio/import/suggest-name.ts';
import { stackedPicker, tickColumn, toggled } from '../../../studio/selection.tsx';
import { useTools } from '../../use-tools.ts';
import { RemoteToolRow } from './remote-tool-row.tsx';

const MAX_ROWS = 200;

/** A server's tools. The ticked ones become drafts in turn, and one that fails does not stop the rest. */
export function ToolPicker({ server }: { server: McpServerDetail }): ReactNode {
  const [search, setSearch] = useState('');
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [names, setNames] = useState(new Map<string, string>());
  const [failures, setFailures] = useState(new Map<string, string>());
  const taken = new Set(useTools().data?.map(({ name }) => name));
  const picked = Map.groupBy(server.picked, ({ tool }) => tool);
  const found = server.tools.filter(({ name, description }) => matchesSearch(search, name, description));
  const matching = new Set(found.slice(0, MAX_ROWS));
  const rows = server.tools.filter((tool) => matching.has(tool) || ticked.has(tool.name));
  const chosen = rows.filter(({ name }) => ticked.has(name));

  function nameOf({ name }: RemoteTool): string {
    const plain = snakeCase(name);
    return names.get(name) ?? (toolNameFault(plain) || taken.has(plain) ? snakeCase(`${server.name} ${name}`) : plain);
  }

  const adding = useMutation({
    async mutationFn() {
      const failed = new Map<string, string>();
      for (const tool of chosen) {
        const name = nameOf(tool).trim();
        const body = { server: server.name, tool: tool.name, revision: 0 };
        const fault =
          toolNameFault(name) ??
          (await api.call('POST /api/tools/:name/import', { name, body }).then(
            () => undefined,
            ({ message }: Error) => message,
          ));
        if (fault) failed.set(tool.name, fault);
      }
      await refresh('GET /api/mcp-servers/:name', 'GET /api/mcp-servers', 'GET /api/tools');
      setFailures(failed);
      setTicked(new Set(failed.keys()));
    },
  });

  const searchField = <SearchInput className="w-64" label="Search tools" value={search} onText={setSearch} />;
  const open = rows.filter(({ name, needsTasks }) => !needsTasks && !picked.has(name)).map(({ name }) => name);
  return (
    <Card title="Its tools" hint={server.tools.length} actions={searchField}>
      <fieldset disabled={adding.isPending} className="min-w-0">
        <Table
          aria-label="Its tools"
          className={stackedPicker}
          columns={[
            tickColumn({ ids: open, selected: ticked, onChange: setTicked }),
            'Tool',
            { label: 'In Bridle', className: 'w-60 lg:w-80' },
          ]}
        >
          {rows.map((tool) => (
            <RemoteToolRow
              key={tool.name}
              tool={tool}
              name={nameOf(tool)}
              picked={picked.get(tool.name) ?? []}
              failure={failures.get(tool.name)}
              isTicked={ticked.has(tool.name)}
              onTick={(isOn) => setTicked(toggled(ticked, [tool.name], isOn))}
              onRename={(name) => setNames(new Map(names).set(tool.name, name))}
            />
          ))}
        </Table>
      </fieldset>
      <footer className="sticky bottom-0 flex items-center gap-3 border-t bg-surface px-4 py-2 text-sm text-text-3">
        <span className="flex-1">
          {found.length === 0 && (search ? 'No tool matches.' : 'The server has listed no tools.')}
          {found.length > MAX_ROWS && `The first ${MAX_ROWS} of ${found.length} are listed. Search to find the others.`}
        </span>
        <Button
          needs="edit"
          variant="primary"
          disabled={chosen.length === 0}
          loading={adding.isPending}
          onClick={() => adding.mutate()}
        >
          Add {plural(chosen.length, 'tool')}
        </Button>
      </footer>
    </Card>
  );
}
