import { BridleError, isSameJson, type PythonSource, type PythonTool } from '@bridle/flow';
import { unfitDefaults } from '@bridle/flow/schema';
import { pythonBehaviour } from '@bridle/tools';
import type { ServerKind } from '../tool-kind.ts';

export const pythonKind = {
  behaviour: pythonBehaviour,

  /** The source is read and not run. */
  async check(written, { services, owner }) {
    const { faults, description, parameters } = await services.sandbox.inspect(written.source, owner);
    // Python does not hold a default to its hint, and puts it in by itself.
    for (const { part } of unfitDefaults(parameters)) delete part.default;
    if (faults.length === 0) return { ...written, description, parameters };
    const detail = faults.slice(0, 5).map(({ line, reason }) => `Line ${line}: ${reason}`);
    throw new BridleError('invalid_source', detail.join(' '), { data: { faults } });
  },

  importNotes: (name, written, tool) =>
    (['description', 'parameters'] as const)
      .filter((field) => Object.keys(written[field]).length > 0 && !isSameJson(written[field], tool[field]))
      .map((field) => `The file’s "${field}" of ${name} was left out: a Python tool’s comes from its source.`),
} satisfies ServerKind<PythonTool, PythonSource>;
