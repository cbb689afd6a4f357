import { BridleError, isSameJson, type PythonSource, type PythonTool } from '@bridle/flow';
import { unfitDefaults } from '@bridle/flow/schema';
import type { Inspection } from '@bridle/sandbox';
import { pythonBehaviour } from '@bridle/tools';
import type { ServerKind } from '../tool-kind.ts';

function importsOf({ imports }: Inspection): Pick<PythonTool, 'imports'> {
  const byModule = [...Map.groupBy(imports, ({ module }) => module)].sort(([a], [b]) => (a < b ? -1 : 1));
  const needs = byModule.map(
    ([module, all]) => [module, all.every(({ isOptional }) => isOptional) ? 'optional' : 'required'] as const,
  );
  return needs.length > 0 ? { imports: Object.fromEntries(needs) } : {};
}

export const pythonKind = {
  behaviour: pythonBehaviour,

  /** The source is read and not run. */
  async check({ imports: declared = {}, ...written }, { services, owner }) {
    // A file's tool says what it imports, and may come before its packages do.
    const inspection = await services.sandbox.inspect(written.source, owner, Object.keys(declared));
    const { faults, description, parameters } = inspection;
    // Python does not hold a default to its hint, and puts it in by itself.
    for (const { part } of unfitDefaults(parameters)) delete part.default;
    if (faults.length === 0) return { ...written, description, parameters, ...importsOf(inspection) };
    const detail = faults.slice(0, 5).map(({ line, reason }) => `Line ${line}: ${reason}`);
    throw new BridleError('invalid_source', detail.join(' '), { data: { faults } });
  },

  importNotes: (name, written, tool) =>
    (['description', 'parameters'] as const)
      .filter((field) => Object.keys(written[field]).length > 0 && !isSameJson(written[field], tool[field]))
      .map((field) => `The file’s "${field}" of ${name} was left out: a Python tool’s comes from its source.`),
} satisfies ServerKind<PythonTool, PythonSource & Pick<PythonTool, 'imports'>>;
