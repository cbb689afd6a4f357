import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { ListCard } from './list-card.tsx';

/** The people who, besides owners, decide this flow's proposals. */
export function ApproversCard({ slug }: { slug: string }): ReactNode {
  return (
    <ListCard
      needs="manage"
      title="Approvers"
      hint="Besides the owners"
      label="Approvers"
      queryKey={['GET /api/flows/:slug/approvers', slug]}
      read={async () => (await api.call('GET /api/flows/:slug/approvers', { slug })).approvers}
      write={(approvers) => api.call('PUT /api/flows/:slug/approvers', { slug, body: { approvers } })}
      consequence="They can no longer see or decide this flow’s proposals, even those that already wait."
      field={{
        label: 'Add an approver',
        hint: 'Once it names any, only they and the owners decide this flow’s proposals.',
        placeholder: 'Their account’s address',
        type: 'email',
      }}
    />
  );
}
