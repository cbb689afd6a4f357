import type { ImportReport } from '@bridle/api';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import type { LiveChange } from '../scan/use-live-change.tsx';
import { readFlowFile } from './flow-files.ts';
import { linesOf } from './import-report.tsx';

/** Imports a file as a new draft, and gives the report. With nothing to report, it opens the designer. */
export function useImportFlow(change: LiveChange): UseMutationResult<ImportReport | undefined, Error, File> {
  const navigate = useNavigate();
  return useMutation({
    async mutationFn(file) {
      const body = await readFlowFile(file);
      const report = await change.make(({ acceptFindings: reason }) =>
        api.call('POST /api/flow-imports', { body, query: { acceptFindings: reason ? 'true' : 'false', reason } }),
      );
      if (!report) return undefined;
      await refresh('GET /api/flows', 'GET /api/tools');
      if (linesOf(report).length + report.notes.length > 0) return report;
      await navigate({ to: '/flows/$slug', params: { slug: report.slug } });
      return undefined;
    },
  });
}
