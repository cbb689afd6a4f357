import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { Field } from '../../ui/field.tsx';
import { Input } from '../../ui/input.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { RemoveButton } from '../../ui/remove-button.tsx';

/** The other accounts that may decide this flow's proposals. */
export function ApproversCard({ slug }: { slug: string }): ReactNode {
  const [email, setEmail] = useState('');
  const read = (): Promise<{ approvers: string[] }> => api.call('GET /api/flows/:slug/approvers', { slug });
  const stored = useQuery({ queryKey: ['GET /api/flows/:slug/approvers', slug], queryFn: read });

  /** It reads the list afresh, so that a page left open does not bring back someone who was removed elsewhere. */
  async function change(edit: (approvers: string[]) => string[]): Promise<void> {
    await api.call('PUT /api/flows/:slug/approvers', { slug, body: { approvers: edit((await read()).approvers) } });
    await refresh('GET /api/flows/:slug/approvers');
  }
  const add = useMutation({
    mutationFn: () => change((approvers) => [...approvers, email]),
    onSuccess: () => setEmail(''),
  });

  return (
    <Card title="Approvers" hint="Besides you">
      <QueryBoundary query={stored}>
        {({ approvers }) => (
          <ul aria-label="Approvers">
            {approvers.map((approver) => (
              <li key={approver} className="flex items-center justify-between gap-3 border-b px-4 py-2">
                <span className="min-w-0 wrap-anywhere">{approver}</span>
                <RemoveButton
                  name={approver}
                  consequence="They can no longer see or decide this flow’s proposals, even those that already wait."
                  onConfirm={() => change((all) => all.filter((other) => other !== approver))}
                />
              </li>
            ))}
          </ul>
        )}
      </QueryBoundary>
      <form
        className="p-4"
        onSubmit={(event) => {
          event.preventDefault();
          add.mutate();
        }}
      >
        <Field
          label="Add an approver"
          hint="They see and decide this flow’s proposals under Approvals, and get nothing else of yours."
          error={add.error?.message}
        >
          <div className="grid grid-cols-[minmax(0,1fr)_auto] gap-2">
            <Input
              required
              type="email"
              placeholder="Their account’s address"
              value={email}
              onChange={(event) => setEmail(event.target.value)}
            />
            <Button type="submit" loading={add.isPending}>
              Add
            </Button>
          </div>
        </Field>
      </form>
    </Card>
  );
}
