import { examples } from '../../apps/cli/src/examples.ts';
import { program } from '../../apps/cli/src/program.ts';
import { blocks, code, contents, table } from './markdown.ts';

type Command = (typeof program.commands)[number];
type Named = [path: string, command: Command];

/** The commands that do something, as `user add` does and `user` does not. */
function leavesOf(parent: Command, prefix = ''): Named[] {
  return parent.commands.flatMap((command): Named[] =>
    command.commands.length > 0
      ? leavesOf(command, `${prefix}${command.name()} `)
      : [[prefix + command.name(), command]],
  );
}

function section([path, command]: Named): string {
  const help = command.createHelp();
  const rows = [
    ...help.visibleArguments(command).map((argument) => [code(argument.name()), help.argumentDescription(argument)]),
    ...command.options.map((option) => [code(option.flags), help.optionDescription(option)]),
  ];
  return blocks(
    `## ${code(`bridle ${path}`)}`,
    `${code(help.commandUsage(command))}: ${command.description()}.`,
    table(['Option', 'Means'], rows),
    examples[path] && `\`\`\`text${examples[path].replaceAll('\n  ', '\n')}\n\`\`\``,
  );
}

/** Each command, as its `--help` describes it. */
export function commandReference(): string {
  const commands = leavesOf(program);
  return blocks(
    '# Commands',
    'Each command’s `--help` says the same. [The command line](../cli.md) has the exit codes, and what each command needs.',
    contents(commands.map(([path]) => code(`bridle ${path}`))),
    ...commands.map(section),
  );
}
