import type { ToolDraft } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { useQuery } from '@tanstack/react-query';
import { Link, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { ErrorState } from '../../../ui/error-state.tsx';
import { Loading } from '../../../ui/loading.tsx';
import { Page } from '../../../ui/page.tsx';
import { TogetherScreen } from './together-screen.tsx';

function findDraft(name: string): Promise<ToolDraft | undefined> {
  return api.call('GET /api/tools/:name/draft', { name }).catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  });
}

/** The review of the tools that the address names, with commas between. */
export function TogetherPage(): ReactNode {
  const { tools }: { tools: string } = useSearch({ from: '/shell/tools/review' });
  const names = [...new Set(tools.split(',').filter(Boolean))];
  // Read once for each visit: from then on the queues hold the drafts.
  const { data, error, refetch } = useQuery({
    queryKey: ['GET /api/tools/:name/draft', tools, 'together'],
    queryFn: () => Promise.all(names.map(findDraft)),
    gcTime: 0,
    staleTime: Infinity,
  });
  if (data) {
    const missing = names.filter((_, index) => !data[index]);
    return <TogetherScreen key={tools} opened={data.flatMap((draft) => draft ?? [])} missing={missing} />;
  }
  return (
    <Page title="Review together" breadcrumb={<Link to="/tools">Tools</Link>}>
      {error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />}
    </Page>
  );
}
