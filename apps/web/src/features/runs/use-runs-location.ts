import { type NavigateOptions, useNavigate, useParams, useSearch } from '@tanstack/react-router';
import type { RunSearch } from '../../shell/search.ts';

export interface RunsLocation {
  /** Set when the screen is within one flow. */
  slug: string | undefined;
  runId: string | undefined;
  search: RunSearch;
  /** Changes the filters or the step, without a new entry in the browser's history. */
  setSearch: (change: RunSearch) => void;
  /** Where another run is, or the list alone, under the same filters. */
  placeOf: (runId: string | undefined) => NavigateOptions;
}

/** What the URL says of the runs screen, which serves both all flows and one. */
export function useRunsLocation(): RunsLocation {
  const { slug, runId } = useParams({ strict: false });
  const search: RunSearch = useSearch({ strict: false });
  const navigate = useNavigate();
  return {
    slug,
    runId,
    search,
    setSearch: (change) =>
      void navigate({ to: '.', search: (before: RunSearch) => ({ ...before, ...change }), replace: true }),
    placeOf(runId) {
      const filters = { ...search, step: undefined, view: undefined };
      if (runId === undefined) {
        return slug === undefined
          ? { to: '/runs', search: filters }
          : { to: '/flows/$slug/runs', params: { slug }, search: filters };
      }
      return slug === undefined
        ? { to: '/runs/$runId', params: { runId }, search: filters }
        : { to: '/flows/$slug/runs/$runId', params: { slug, runId }, search: filters };
    },
  };
}
