import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { ListCard } from '../list-card.tsx';

/** The origins whose pages may call this flow. */
export function OriginsCard({ slug }: { slug: string }): ReactNode {
  return (
    <ListCard
      title="1. Allow your site"
      label="Allowed origins"
      queryKey={['GET /api/flows/:slug/origins', slug]}
      read={async () => (await api.call('GET /api/flows/:slug/origins', { slug })).origins}
      write={(origins) => api.call('PUT /api/flows/:slug/origins', { slug, body: { origins } })}
      consequence="Its pages can no longer call this flow, even with a token."
      field={{
        label: 'Add an origin',
        hint: 'A page can call this flow only from an origin listed here, and only with a token.',
        placeholder: 'https://www.example.com',
      }}
    />
  );
}
