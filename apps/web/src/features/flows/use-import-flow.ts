import type { ImportReport } from '@bridle/flow/api';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { readFlowFile } from './flow-files.ts';
import { linesOf } from './import-report.tsx';

/** Imports a file as a new draft, and gives the report. With nothing to report, it opens the designer. */
export function useImportFlow(): UseMutationResult<ImportReport | undefined, Error, File> {
  const navigate = useNavigate();
  return useMutation({
    async mutationFn(file) {
      const report = await api.call('POST /api/flow-imports', { body: await readFlowFile(file) });
      await refresh('GET /api/flows', 'GET /api/tools');
      if (linesOf(report).length > 0) return report;
      await navigate({ to: '/flows/$slug', params: { slug: report.slug } });
      return undefined;
    },
  });
}
