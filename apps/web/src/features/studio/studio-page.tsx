import { Link, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ErrorState } from '../../ui/error-state.tsx';
import { Loading } from '../../ui/loading.tsx';
import { Page } from '../../ui/page.tsx';
import { useApi } from '../../use-api.ts';
import { StudioScreen } from './studio-screen.tsx';

/** The Review studio of the API tool that the address names. */
export function StudioPage(): ReactNode {
  const { name = '' } = useParams({ strict: false });
  // Read once for each visit: from then on the studio's queue holds the draft.
  const { data, error, refetch } = useApi('GET /api/tools/:name/draft', { name }, { gcTime: 0, staleTime: Infinity });
  if (data) return <StudioScreen key={name} opened={data} />;
  return (
    <Page title={name} breadcrumb={<Link to="/tools">Tools</Link>}>
      {error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />}
    </Page>
  );
}
