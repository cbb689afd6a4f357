import type { StoredFile } from '@bridle/files';
import {
  BridleError,
  type FileValue,
  formatBytes,
  isFile,
  type Json,
  type JsonObject,
  mapFilePlaces,
  type PythonTool,
  refusal,
  toBridleError,
} from '@bridle/flow';
import { sandboxLimits } from '@bridle/sandbox';
import { type ToolBehaviour, type ToolContext, withNeeds } from '../../tool-behaviour.ts';
import { PythonNetwork } from './python-network.ts';

/** The files that the code takes as bytes. One inside a plain `dict` stays a value, and is not read. */
function filesTaken({ parameters }: PythonTool, values: JsonObject): FileValue[] {
  const taken = new Map<string, FileValue>();
  mapFilePlaces(parameters, values, (given) => {
    if (isFile(given)) taken.set(given.file, given);
    return undefined;
  });
  return [...taken.values()];
}

async function runPython(
  tool: PythonTool,
  values: JsonObject,
  files: StoredFile[],
  context: ToolContext<'sandbox' | 'network' | 'files'>,
): Promise<Json> {
  const network = new PythonNetwork(context, tool.effect === 'write' || context.effect === 'write');
  const [outcome] = await Promise.allSettled([
    context.runPython({
      source: tool.source,
      arguments: values,
      files,
      saveFile: context.saveFile,
      timeoutSeconds: tool.timeout,
      request: (request) => network.send(request),
    }),
  ]);
  // Whatever Python made of it, a write with no reply is for a person to settle.
  const unanswered = await network.unansweredWrite();
  if (unanswered && context.effect === 'write') throw new BridleError('no_reply', unanswered);
  if (outcome.status === 'fulfilled') return outcome.value;
  const error = toBridleError(outcome.reason);
  throw error.delivery ? error : error.with({ delivery: 'answered' });
}

/** Runs a Python tool in the sandbox. All its requests together are one call, and at most one write. */
export function pythonBehaviour(tool: PythonTool): ToolBehaviour<JsonObject> {
  return withNeeds(['sandbox', 'network', 'files'], async (values, context) => {
    const files = await Array.fromAsync(filesTaken(tool, values), (file) => context.findFile(file));
    const size = files.reduce((sum, { bytes }) => sum + bytes, 0);
    if (size > sandboxLimits.passedBytes) {
      const most = formatBytes(sandboxLimits.passedBytes);
      throw refusal(
        'file_too_large',
        `Python takes up to ${most} of files in one call, and these have ${formatBytes(size)}.`,
      );
    }
    return () => runPython(tool, values, files, context);
  });
}
