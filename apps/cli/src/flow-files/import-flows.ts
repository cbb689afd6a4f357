import type { UpdateReport } from '@bridle/api';
import type { Client } from '@bridle/sdk';
import { CommandError, exitWith, failureOfOne } from '../failure.ts';
import { printJson, printLines, tell } from '../output.ts';
import { Progress } from '../progress.ts';
import { withServer } from '../with-server.ts';
import { type FileToImport, inImportOrder, readFilesToImport } from './files-to-import.ts';
import { type ImportResult, lacksOf, linesOf } from './import-report.ts';
import { withFlags } from './with-flags.ts';

interface ImportOptions {
  slug?: string;
  publish?: boolean;
  note?: string;
  acceptFindings?: string;
  skipTests?: boolean;
  skipCallers?: boolean;
  json?: boolean;
}

/** The server would publish these, but the result would not be the file's, or would break an endpoint that works. */
function assertPublishable(report: UpdateReport, failedCallee: string | undefined): void {
  if (failedCallee) throw new CommandError('not_ready', `It calls "${failedCallee}", which was not published.`);
  const lacks = lacksOf(report);
  if (report.tools.some(({ outcome }) => outcome === 'to_review') || (report.published && lacks.length > 0))
    throw new CommandError('not_ready', `It needs ${lacks.join('; ')}. Then import it again.`);
}

async function importFile(
  client: Client,
  { file, slug, bundle, notes }: FileToImport,
  { publish, note, acceptFindings, skipTests, skipCallers }: ImportOptions,
  failedCallee: string | undefined,
): Promise<ImportResult> {
  const result: ImportResult = { file, slug, versions: [] };
  try {
    const query = {
      acceptFindings: acceptFindings ? 'true' : 'false',
      reason: acceptFindings,
      skipTests: skipTests ? 'true' : 'false',
    } as const;
    const report = await client.call('PUT /api/flow-imports/:slug', { slug, query, body: bundle });
    Object.assign(result, report, { notes: [...notes, ...report.notes] });
    if (!publish) return result;
    const called = report.flows.flatMap((flow) => (flow.outcome === 'to_publish' ? flow.slug : []));
    const due = report.changed ? [...called, slug] : called;
    if (due.length > 0 || report.tools.some(({ outcome }) => outcome === 'to_review'))
      assertPublishable(report, failedCallee);
    for (const next of due) {
      const body = { note, acceptFindings, skipTests, skipCallers };
      result.versions.push({
        slug: next,
        ...(await client.call('POST /api/flows/:slug/publish', { slug: next, body })),
      });
    }
    return { ...result, published: true, changed: false };
  } catch (error) {
    const { code, detail, exitCode } = failureOfOne(error);
    exitWith(exitCode);
    return { ...result, error: { code, detail: withFlags(detail) } };
  }
}

/** `bridle import`. A file that the server refuses does not stop the others. */
export async function importFlows(paths: string[], options: ImportOptions): Promise<void> {
  const files = await readFilesToImport(paths, options.slug);
  await withServer('import flows', async ({ client }) => {
    using progress = new Progress();
    progress.show('Connecting');
    const existing = new Set((await client.call('GET /api/flows')).items.map(({ slug }) => slug));
    const results = new Map<string, ImportResult>();
    for (const entry of inImportOrder(files, existing)) {
      progress.show(`Importing ${entry.slug}, ${results.size + 1} of ${files.size}`);
      const result = await importFile(
        client,
        entry,
        options,
        entry.calls.find((slug) => results.get(slug)?.error),
      );
      results.set(entry.slug, result);
      progress.hide();
      if (!options.json) printLines(linesOf(result));
      if (result.error) tell(`${entry.file}: not ${result.outcome ? 'published' : 'imported'}: ${result.error.detail}`);
    }
    if (options.json) printJson({ results: [...results.values()] });
  });
}
