import type { RunHeader } from '@bridle/engine';
import { asText, type FileValue, hasOutput, isFile, type RunError, type RunState } from '@bridle/flow';
import { fileResponse, textResponse } from '../files/file-response.ts';
import { jsonResponse, problemResponse } from '../http/problem.ts';
import type { Services } from '../services.ts';
import { hasWritten } from './run-call.ts';

type EndedRun = Pick<RunHeader, 'id' | 'owner'>;

/** The HTTP status for a run that failed. */
export function failureStatus(state: RunState): number {
  const { error } = state;
  if (error?.code === 'insufficient_credits' || error?.code === 'budget_exceeded') return 402;
  // A 422 invites the caller to mend the input and call again, which would repeat a write.
  return error?.code === 'invalid_input' && !hasWritten(state) ? 422 : 500;
}

async function fileAnswer(
  { store, files }: Services,
  { owner, id }: EndedRun,
  { output, responds = 200, mediaType }: RunState & { output: FileValue },
  headers: Record<string, string>,
): Promise<Response> {
  const held = store.of(owner).files;
  const [row] = await held.find([output.file]);
  if (row && (await held.isHeldByRun(row.id, id)))
    return fileResponse(files.open(row, { name: output.name, type: mediaType ?? output.type }), responds, headers);
  const detail = 'The run has ended, and the file that it answered with has been removed since.';
  return problemResponse(410, { code: 'file_removed', detail, run: id }, headers);
}

/** The answer to a run that has ended. `visible` is what this caller may know of an error. */
export function endedAnswer(
  services: Services,
  run: EndedRun,
  state: RunState,
  visible: (error: RunError) => RunError,
  headers: Record<string, string>,
): Response | Promise<Response> {
  const { id } = run;
  if (hasOutput(state)) {
    const { output, responds = 200, mediaType } = state;
    if (isFile(output)) return fileAnswer(services, run, { ...state, output }, headers);
    return mediaType
      ? textResponse(asText(output), mediaType, responds, headers)
      : jsonResponse(output, responds, headers);
  }
  if (!state.error)
    return problemResponse(409, { code: 'cancelled', detail: 'The run was cancelled.', run: id }, headers);
  return problemResponse(failureStatus(state), { ...visible(state.error), run: id }, headers);
}
