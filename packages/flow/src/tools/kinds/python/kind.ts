import type { ToolKind } from '../tool-kind.ts';
import { type PythonTool, pythonSource, pythonTool } from './python-tool.ts';

export const pythonKind = {
  schema: pythonTool,
  written: pythonSource,
  title: 'Python',
  icon: 'code-xml',
  followsLatest: true,
  spec: ({ description, parameters, effect, source, imports }, name) => ({
    description,
    parameters,
    pythonCode: source,
    packageImports: imports,
    credits: 5,
    reaches: 'hosts',
    takes: ['secrets', 'customer'],
    example: {},
    effect: () => effect,
    summary: () => `${name}(${Object.keys(parameters.properties ?? {}).join(', ')})`,
  }),
  describeChanges: (before, after) =>
    (['timeout', 'effect'] as const)
      .filter((name) => before[name] !== after[name])
      .map((name) => `${name}: ${before[name]} → ${after[name]}`),
} satisfies ToolKind<PythonTool>;
