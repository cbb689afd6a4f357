import type { Run } from '@bridle/api';
import { useNavigate } from '@tanstack/react-router';
import { queryClient } from '../../../query-client.ts';
import { refresh } from '../../../shell/refresh.ts';
import { useRunsLocation } from '../use-runs-location.ts';

/** Opens a run that has just been started. */
export function useOpenRun(): (run: Run) => Promise<void> {
  const { placeOf } = useRunsLocation();
  const navigate = useNavigate();
  return (run) => {
    if (!run.isBrief) queryClient.setQueryData(['GET /api/runs/:id', run.id], run);
    void refresh('GET /api/runs', 'GET /api/run-counts');
    return navigate(placeOf(run.id));
  };
}
