import { type ApiParameter, asText } from '@bridle/flow';
import { ChevronDown, ChevronRight, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { plural } from '../../../format.ts';
import { matchesSearch } from '../../../matches-search.ts';
import { Card } from '../../../ui/card.tsx';
import { classLooks } from '../../../ui/class-chip.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { SearchInput } from '../../../ui/input.tsx';
import { OnlyWith, Restricted } from '../../../ui/needs.tsx';
import { TableHead } from '../../../ui/table.tsx';
import { appKinds } from '../../tools/kinds/registry.ts';
import { useStudio, useToolDraft } from '../draft/studio-context.ts';
import { Confirmed } from '../publishing/confirmed.tsx';
import { tickColumn } from '../selection.tsx';
import { AddParameterDialog } from './add-parameter-dialog.tsx';
import { BulkActions } from './bulk-actions.tsx';
import { ParameterRow } from './parameter-row.tsx';

/** With more parameters than this, the sure fixed ones fold away and a search appears. */
const FEW = 8;

function matches(search: string, { name, in: place, argument, class: kind, example }: ApiParameter): boolean {
  return matchesSearch(search, name, place, argument, classLooks[kind].label, asText(example));
}

/** Every part of the request, with its class. A row that has been in view stays, whatever it is changed to. */
export function ParametersCard(): ReactNode {
  const { selection } = useStudio();
  const draft = useToolDraft();
  const { parameters, checks, reviewed } = draft;
  const fields = useMemo(() => appKinds.get(draft.kind)?.studio?.fieldsOf?.(draft), [draft]);
  const { selected, sought } = useStore(selection);
  const [search, setSearch] = useState('');
  const [isUnfolded, setUnfolded] = useState(false);
  const [seen] = useState(new Set<string>());
  const body = useRef<HTMLTableSectionElement>(null);

  const isLong = parameters.length > FEW;
  const faults = new Map(checks.flatMap((check) => check.parameters?.map((id) => [id, check.title] as const) ?? []));
  for (const { id, class: kind, unsure } of parameters) {
    if (kind !== 'fixed' || unsure || faults.has(id) || selected.has(id)) seen.add(id);
  }
  const foldable = isLong ? parameters.filter(({ id }) => !seen.has(id)).length : 0;
  const rows = parameters.filter((each) =>
    search ? selected.has(each.id) || matches(search, each) : !isLong || isUnfolded || seen.has(each.id),
  );

  useEffect(() => {
    const box = sought && body.current?.querySelector<HTMLElement>('[role=checkbox][aria-checked=true]');
    box?.scrollIntoView({ block: 'center' });
    box?.focus();
  }, [sought]);

  const select = (next: ReadonlySet<string>): void => selection.setState({ selected: next });
  const hasSelection = parameters.some(({ id }) => selected.has(id));
  const hint = reviewed ? <Confirmed /> : 'Each class is a guess until you confirm it';
  const actions = (
    <div className="flex flex-wrap items-center gap-2 sm:justify-end sm:max-xl:max-w-[60vw]">
      <OnlyWith needs="edit">{hasSelection && <BulkActions />}</OnlyWith>
      {(isLong || search) && (
        <SearchInput
          className="w-44"
          label="Search parameters"
          placeholder="Search"
          value={search}
          onText={setSearch}
        />
      )}
      {fields && (
        <DialogButton needs="edit" size="sm" icon={Plus} label="Add a parameter">
          {(close) => <AddParameterDialog onClose={close} />}
        </DialogButton>
      )}
    </div>
  );
  const Chevron = isUnfolded ? ChevronDown : ChevronRight;
  return (
    <Card
      title="Parameters"
      hint={<span className={hasSelection ? 'max-xl:hidden' : undefined}>{hint}</span>}
      actions={actions}
    >
      <div className="@container relative overflow-auto md:max-h-[60vh] [&_thead]:sticky [&_thead]:top-0 [&_thead]:z-10">
        <Restricted needs="edit">
          <table
            aria-label="Parameters"
            className="w-full table-fixed text-left @max-3xl:block @max-3xl:*:block @max-3xl:[&_th:not(:first-child)]:sr-only @max-3xl:[&_thead_tr]:block"
          >
            <TableHead
              columns={[
                tickColumn({ ids: rows.map(({ id }) => id), selected, onChange: select }, 'w-9.5'),
                { label: 'Name', className: 'w-[14%]' },
                { label: 'In', className: 'w-16' },
                { label: 'Value or source', className: 'w-[19%] pl-4' },
                { label: 'Class', className: 'w-33' },
                {
                  label: (
                    <>
                      Description <span className="font-normal">(the model reads only AI-fillable ones)</span>
                    </>
                  ),
                  className: 'w-[19%] truncate @6xl:w-[22%] pl-4',
                },
                'Reason for the guess',
                { label: <span className="sr-only">Remove</span>, className: 'w-10' },
              ]}
            />
            <tbody ref={body}>
              {rows.map((parameter) => (
                <ParameterRow
                  key={parameter.id}
                  parameter={parameter}
                  isSelected={selected.has(parameter.id)}
                  isField={fields?.has(parameter.id) ?? false}
                  fault={faults.get(parameter.id)}
                />
              ))}
            </tbody>
          </table>
        </Restricted>
      </div>
      {search && rows.length === 0 && <p className="px-4 py-2 text-sm text-text-3">No parameter matches.</p>}
      {!search && foldable > 0 && (
        <button
          type="button"
          aria-expanded={isUnfolded}
          className="flex h-8 w-full items-center gap-4 border-t px-4 text-sm text-text-2 -outline-offset-2 hover:bg-surface-sunken"
          onClick={() => setUnfolded(!isUnfolded)}
        >
          <Chevron />
          {isUnfolded ? 'Hide' : 'Show'} {plural(foldable, 'more fixed parameter')}
        </button>
      )}
    </Card>
  );
}
