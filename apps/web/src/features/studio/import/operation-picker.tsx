import type { OpenApiOperation } from '@bridle/api';
import { toolNameFault } from '@bridle/flow';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { plural } from '../../../format.ts';
import { matchesSearch } from '../../../matches-search.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Button } from '../../../ui/button.tsx';
import { ButtonLink } from '../../../ui/button-link.tsx';
import { Card } from '../../../ui/card.tsx';
import { SearchInput } from '../../../ui/input.tsx';
import { Table } from '../../../ui/table.tsx';
import { stackedPicker, tickColumn, toggled } from '../selection.tsx';
import { OperationRow, type Outcome } from './operation-row.tsx';
import { namesForOperations } from './suggest-name.ts';

const MAX_ROWS = 200;

export interface ReadDocument {
  title: string;
  document: { openapi: string; url?: string };
  operations: OpenApiOperation[];
}

interface OperationPickerProps extends ReadDocument {
  onBack: () => void;
}

/** A document's operations. The ticked ones are imported in turn, and one that fails does not stop the rest. */
export function OperationPicker({ title, document, operations, onBack }: OperationPickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [names, setNames] = useState(() => namesForOperations(operations));
  const [outcomes, setOutcomes] = useState(new Map<string, Outcome>());
  const [progress, setProgress] = useState<{ tried: number; imported: number; total: number }>();
  const isBusy = progress !== undefined && progress.tried < progress.total;
  const found = operations.filter((each) =>
    matchesSearch(search, each.operation, each.method, each.path, each.summary),
  );
  const matching = new Set(found.slice(0, MAX_ROWS));
  const rows = operations.filter((each) => matching.has(each) || ticked.has(each.operation));
  const open = rows.filter(({ operation, problem }) => !problem && outcomes.get(operation)?.status !== 'imported');

  const imported = [...outcomes].flatMap(([operation, { status }]) =>
    status === 'imported' ? (names.get(operation)?.trim() ?? []) : [],
  );

  async function importOne(operation: string): Promise<Outcome> {
    const name = names.get(operation)?.trim() ?? '';
    const fault = toolNameFault(name);
    if (fault) return { status: 'failed', reason: fault };
    try {
      await api.call('POST /api/tools/:name/import', { name, body: { ...document, operation, revision: 0 } });
      setTicked((current) => toggled(current, [operation], false));
      return { status: 'imported' };
    } catch (error) {
      return { status: 'failed', reason: (error as Error).message };
    }
  }

  async function importTicked(): Promise<void> {
    const tally = { tried: 0, imported: 0, total: ticked.size };
    setProgress({ ...tally });
    for (const operation of ticked) {
      const note = (outcome: Outcome): void => setOutcomes((current) => new Map(current).set(operation, outcome));
      note({ status: 'importing' });
      const outcome = await importOne(operation);
      note(outcome);
      tally.tried++;
      if (outcome.status === 'imported') tally.imported++;
      setProgress({ ...tally });
    }
    await refresh('GET /api/tools', 'GET /api/secrets');
  }

  const actions = (
    <>
      <SearchInput className="w-44 lg:w-64" label="Search operations" value={search} onText={setSearch} />
      <Button disabled={isBusy} onClick={onBack}>
        Another document
      </Button>
    </>
  );
  return (
    <Card
      title="Operations"
      hint={<span className="wrap-anywhere">{`${plural(operations.length, 'operation')} in ${title}`}</span>}
      actions={actions}
    >
      <fieldset disabled={isBusy} className="min-w-0">
        <Table
          aria-label="Operations"
          className={stackedPicker}
          columns={[
            tickColumn({ ids: open.map(({ operation }) => operation), selected: ticked, onChange: setTicked }),
            'Operation',
            { label: 'Tool name', className: 'w-[26%]' },
            { label: 'State', className: 'w-[24%]' },
          ]}
        >
          {rows.map((row) => (
            <OperationRow
              key={row.operation}
              row={row}
              name={names.get(row.operation) ?? ''}
              outcome={outcomes.get(row.operation)}
              isTicked={ticked.has(row.operation)}
              onTick={(isOn) => setTicked(toggled(ticked, [row.operation], isOn))}
              onRename={(name) => setNames(new Map(names).set(row.operation, name))}
            />
          ))}
        </Table>
      </fieldset>
      <footer className="sticky bottom-0 flex flex-wrap items-center justify-end gap-3 border-t bg-surface px-4 py-2 text-sm text-text-3">
        <span className="flex-1">
          {found.length === 0 && 'No operation matches.'}
          {found.length > MAX_ROWS && `The first ${MAX_ROWS} of ${found.length} are listed. Search to find the others.`}
        </span>
        {isBusy && <progress aria-label="Import progress" value={progress.tried} max={progress.total} />}
        <span role="status">{progress && `${progress.imported} of ${progress.total} imported`}</span>
        <Button
          variant={imported.length > 1 ? undefined : 'primary'}
          disabled={ticked.size === 0}
          loading={isBusy}
          onClick={importTicked}
        >
          Import {plural(ticked.size, 'operation')}
        </Button>
        {imported.length > 1 && !isBusy && (
          <ButtonLink variant="primary" to="/tools/review" search={{ tools: imported.join(',') }}>
            Review {imported.length} together
          </ButtonLink>
        )}
      </footer>
    </Card>
  );
}
