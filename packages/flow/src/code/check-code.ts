import { type AnyNode, type Identifier, type Program, parse } from 'acorn';
import { ancestor, full } from 'acorn-walk';
import type { CodeFault } from './code-fault.ts';
import { codeGlobals, NO_MODULES, remedyForName } from './globals.ts';

export { codeGlobals, NO_MODULES, remedyForName };

const MOST_FAULTS = 20;

/** Parses a function's body. It throws acorn's `SyntaxError`. */
export function parseCode(source: string): Program {
  return parse(source, {
    ecmaVersion: 'latest',
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    allowHashBang: false,
  });
}

function faultAt(source: string, from: number, to: number, detail: string, severity: CodeFault['severity']): CodeFault {
  return { severity, detail, from, to, line: source.slice(0, from).split('\n').length };
}

function syntaxFault(source: string, { message, pos = 0 }: Error & { pos?: number }): CodeFault {
  const rest = source.slice(pos, pos + 20);
  const slips: [boolean, string][] = [
    [rest.startsWith('import'), NO_MODULES],
    [rest.startsWith('export'), 'Write only the body of the function, and return its value.'],
    [/^[‘’“”]/.test(rest), 'Use straight quotes.'],
    [/^`{3}/m.test(source), 'Remove the Markdown fence.'],
    [
      source.slice(Math.max(pos - 1, 0), pos + 2).includes('{{'),
      'Templates are not filled in code. Put it under Variables, and use that name.',
    ],
    [pos >= source.trimEnd().length, 'The code ends too early, or a bracket is not closed.'],
  ];
  const slip = slips.find(([applies]) => applies)?.[1];
  const from = Math.min(pos, Math.max(source.trimEnd().length - 1, 0));
  const detail = `${message.replace(/ \(\d+:\d+\)$/, '')}.${slip ? ` ${slip}` : ''}`;
  return faultAt(source, from, Math.min(from + 1, source.length), detail, 'error');
}

/** The names that code declares or assigns, in any scope, and those that it reads. */
function namesIn(program: AnyNode): { declared: Identifier[]; read: Identifier[] } {
  const declared: Identifier[] = [];
  const read: Identifier[] = [];
  const tested = new Set(['arguments']);
  full(program, (node, _state, type) => {
    if (node.type === 'Identifier') (type === 'VariablePattern' ? declared : read).push(node);
    else if (node.type === 'UnaryExpression' && node.operator === 'typeof' && node.argument.type === 'Identifier')
      tested.add(node.argument.name);
  });
  return { declared, read: read.filter(({ name }) => !tested.has(name)) };
}

function returnsValue(program: Program): boolean {
  let returns = false;
  const onExit = (_node: AnyNode, _state: unknown, around: AnyNode[]): void => {
    returns ||= !around.some(({ type }) => type.includes('Function'));
  };
  ancestor(program, { ReturnStatement: onExit, ThrowStatement: onExit });
  return returns;
}

/** What can be seen to be wrong with a code node's source without running it. */
export function checkCode(source: string, variables: readonly string[]): CodeFault[] {
  let program: Program;
  try {
    program = parseCode(source);
  } catch (error) {
    return [syntaxFault(source, error as Error)];
  }
  const redeclared = program.body
    .flatMap((node) => (node.type === 'VariableDeclaration' && node.kind !== 'var' ? node.declarations : []))
    .flatMap(({ id }) => (id.type === 'Identifier' && variables.includes(id.name) ? [id] : []))
    .map(({ name, start, end }) =>
      faultAt(
        source,
        start,
        end,
        `"${name}" is one of the variables already. Use it, or choose another name.`,
        'error',
      ),
    );
  const { declared, read } = namesIn(program);
  const known = new Set([...codeGlobals, ...variables, ...declared.map(({ name }) => name)]);
  const unknown = [...Map.groupBy(read, ({ name }) => name)]
    .filter(([name]) => !known.has(name))
    .slice(0, MOST_FAULTS)
    .map(([name, [first]]) => {
      const { start, end } = first as Identifier;
      return faultAt(source, start, end, `${name} is not defined. ${remedyForName(name, variables)}`, 'warning');
    });
  const { start = 0, end = 0 } = program.body.at(-1) ?? {};
  const silent = 'The code returns nothing, so its value is null. End it with a return.';
  return [
    ...redeclared,
    ...unknown,
    ...(returnsValue(program) ? [] : [faultAt(source, start, end, silent, 'warning')]),
  ];
}
