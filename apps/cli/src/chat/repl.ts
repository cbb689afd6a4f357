import type { ChatTool, Conversation } from '@bridle/api';
import { ApiError, type Bridle } from '@bridle/sdk';
import { onStop } from '../signals.ts';
import { pipedInput } from './input.ts';
import { Keyboard } from './keyboard.ts';
import { oneLine } from './safe-text.ts';
import type { Screen } from './screen.ts';
import { type Terminal, Turn } from './turn.ts';

const HELP = `/tools  List the tools, their required fields, and which of them ask first
/new    Begin another conversation
/help   Show this
/exit   Leave, as Ctrl-D does
Ctrl-C stops a turn, and leaves at an empty prompt.`;

function describeTool({ name, description, required, confirms, unavailable }: ChatTool): string {
  return [
    `${name}: ${description}`,
    `  Required: ${required.join(', ') || 'nothing'}`,
    `  Confirmation: ${confirms ? 'required; shows the exact request and asks before sending' : 'none'}`,
    ...(unavailable ? [`  Unavailable: ${unavailable}`] : []),
  ].join('\n');
}

/** The interactive chat. With no terminal, it reads its messages from a pipe and sets the exit code if one fails. */
export async function repl(bridle: Bridle, screen: Screen, model: string | undefined): Promise<void> {
  const { client } = bridle;
  const { items: tools } = await client.call('GET /api/chat/tools', { query: { surface: 'terminal' } });
  const settings = { surface: 'terminal' as const, tools: tools.map(({ name }) => name) };
  const begin = (model?: string): Promise<Conversation> =>
    client.call('POST /api/conversations', { body: { ...settings, model } });
  const first = await begin(model);
  let conversation: Conversation | undefined = first;
  let isFirstUsed = false;
  let turn = new AbortController();
  let last: Turn | undefined;
  let isLeaving = false;

  const isTerminal = process.stdin.isTTY && process.stdout.isTTY;
  const input = isTerminal ? new Keyboard(() => turn.abort()) : pipedInput();
  const terminal: Terminal = { bridle, screen, input };
  function leave(code: number): void {
    process.exitCode = code;
    isLeaving = true;
    turn.abort();
    input.close();
  }
  onStop(leave);
  // A terminal that is closed may end or fail its streams before any signal comes.
  for (const stream of [process.stdin, process.stdout, process.stderr]) stream.on('error', () => leave(1));
  if (isTerminal) process.stdin.on('end', () => leave(1));

  async function send(text: string): Promise<string | undefined> {
    turn = new AbortController();
    conversation ??= await begin(first.model);
    isFirstUsed ||= conversation === first;
    let failure = await last?.settle(turn.signal);
    if (!failure && !turn.signal.aborted) {
      last = new Turn(terminal, conversation.id);
      failure = await last.send(text, turn.signal);
    }
    if (!turn.signal.aborted) return failure;
    screen.line('Stopped.', 'dim');
    return undefined;
  }

  /** Gives why the line failed, if it did. */
  async function handle(line: string): Promise<string | undefined> {
    if (!/^\/[a-z]+$/i.test(line)) return send(line);
    if (line === '/help') screen.line(HELP);
    else if (line === '/tools') screen.line(tools.map(describeTool).join('\n'));
    else if (line === '/exit') isLeaving = true;
    else if (line === '/new') {
      conversation = last = undefined;
      screen.line('A new conversation.', 'dim');
    } else return `There is no command ${line}. /help lists them.`;
    return undefined;
  }

  if (isTerminal) screen.line(`Chatting with ${oneLine(first.model)}. /help lists the commands.`, 'dim');
  try {
    while (!isLeaving) {
      const line = (await input.message())?.trim();
      if (line === undefined) break;
      if (!line) continue;
      const failure = await handle(line).catch((error) =>
        error instanceof ApiError ? error.message : Promise.reject(error),
      );
      if (failure) screen.error(failure);
      if (failure && !isTerminal) process.exitCode = 1;
    }
  } finally {
    input.close();
    // It was begun early only to learn the model. If the server has gone, an empty conversation does no harm.
    if (!isFirstUsed) await client.call('DELETE /api/conversations/:id', { id: first.id }).catch(() => {});
  }
}
