import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/form.tsx';
import { Input } from '../../ui/input.tsx';
import type { Needing } from '../../ui/needs.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { RemoveButton } from '../../ui/remove-button.tsx';
import type { SectionProps } from '../../ui/section.tsx';
import { useRefusal } from '../workspaces/use-workspace.ts';

interface ListCardProps extends Pick<SectionProps, 'title' | 'hint' | 'actions'>, Required<Needing> {
  /** Stands below the form. */
  children?: ReactNode;
  /** The list's accessible name. */
  label: string;
  queryKey: string[];
  read: () => Promise<string[]>;
  write: (entries: string[]) => Promise<unknown>;
  /** What follows from removing an entry. */
  consequence: string;
  field: { label: string; hint: string; placeholder: string; type?: 'email' };
}

/** A stored list of names, to which one is added or from which one is removed at a time. */
export function ListCard({
  children,
  label,
  queryKey,
  read,
  write,
  consequence,
  field,
  needs,
  ...card
}: ListCardProps): ReactNode {
  const [draft, setDraft] = useState('');
  const refusal = useRefusal(needs);
  const stored = useQuery({ queryKey, queryFn: read });

  /** It reads the list afresh, so that a page left open does not bring back what was removed elsewhere. */
  async function change(edit: (entries: string[]) => string[]): Promise<void> {
    await write(edit(await read()));
    await stored.refetch();
  }
  const add = useMutation({
    mutationFn: () => change((entries) => [...entries, draft]),
    onSuccess: () => setDraft(''),
  });

  return (
    <Card {...card}>
      <QueryBoundary query={stored}>
        {(entries) => (
          <ul aria-label={label}>
            {entries.map((entry) => (
              <li key={entry} className="flex items-center justify-between gap-3 border-b px-4 py-2">
                <span className="min-w-0 wrap-anywhere">{entry}</span>
                <RemoveButton
                  needs={needs}
                  name={entry}
                  consequence={consequence}
                  onConfirm={() => change((all) => all.filter((other) => other !== entry))}
                />
              </li>
            ))}
          </ul>
        )}
      </QueryBoundary>
      <Form className="p-4" onSubmit={() => add.mutate()}>
        <Field label={field.label} hint={field.hint} error={add.error?.message}>
          <div className="grid grid-cols-[minmax(0,1fr)_auto] gap-2">
            <Input
              disabled={refusal !== undefined}
              required
              type={field.type}
              placeholder={field.placeholder}
              value={draft}
              onText={setDraft}
            />
            <Button needs={needs} type="submit" loading={add.isPending}>
              Add
            </Button>
          </div>
        </Field>
      </Form>
      {children}
    </Card>
  );
}
