import { builtInTools } from '../../packages/flow/src/tools/built-ins.ts';
import type { ToolSpec } from '../../packages/flow/src/tools/tool-spec.ts';
import { blocks, code, contents } from './markdown.ts';
import { fieldTable, type Schema } from './schema-table.ts';

function section(spec: ToolSpec): string {
  const facts = [
    spec.resultFields && `Result: ${code(`{${spec.resultFields.join(', ')}}`)}.`,
    spec.timeout && `Timeout: ${spec.timeout} s.`,
    spec.reaches && `Its \`allow\` list holds ${spec.reaches}.`,
    spec.takes && `It may be given ${spec.takes.map((root) => code(`${root}.*`)).join(' and ')}.`,
    spec.alwaysAsks && 'Every call waits for a person.',
    spec.forChat && 'It is [made for a chat](../tools.md#tools-for-a-chat).',
  ];
  return blocks(
    `## ${code(spec.name)}`,
    `**${spec.title}.** ${spec.description}`,
    fieldTable(spec.parameters as Schema),
    facts.filter(Boolean).join(' '),
    `Example: ${code(JSON.stringify(spec.example))}`,
  );
}

/** Each built-in tool, with its parameters. */
export function toolReference(): string {
  const specs = Object.values<ToolSpec>(builtInTools);
  return blocks(
    '# Parameters of the built-in tools',
    'The descriptions are those that a model is told. [Built-in tools](../tools.md) says how each behaves.',
    contents(specs.map(({ name }) => code(name))),
    ...specs.map(section),
  );
}
