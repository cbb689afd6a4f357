import { BridleError, type PythonSource, type PythonTool } from '@bridle/flow';
import { unfitDefaults } from '@bridle/flow/schema';
import type { Sandbox } from '@bridle/sandbox';

/** A Python tool from its source, which is read and not run. Source with faults is refused. */
export async function readPythonTool(sandbox: Sandbox, owner: string, written: PythonSource): Promise<PythonTool> {
  const { faults, description, parameters } = await sandbox.inspect(written.source, owner);
  // Python does not hold a default to its hint, and puts it in by itself.
  for (const { part } of unfitDefaults(parameters)) delete part.default;
  if (faults.length === 0) return { ...written, description, parameters };
  const detail = faults.slice(0, 5).map(({ line, reason }) => `Line ${line}: ${reason}`);
  throw new BridleError('invalid_source', detail.join(' '), { data: { faults } });
}
