import type { Bridle } from '@bridle/sdk';
import { CommandError } from '../failure.ts';
import { withServer } from '../with-server.ts';
import { repl } from './repl.ts';
import { Screen } from './screen.ts';

async function answerOnce(bridle: Bridle, screen: Screen, question: string, model?: string): Promise<void> {
  if (!question.trim()) throw new CommandError('invalid_request', 'The question is empty.');
  // The reader has gone, as `head` does.
  process.stdout.on('error', () => process.exit(1));
  const { finish } = await bridle.chat(question, { model, onText: (text) => screen.write(text) });
  screen.noteFinish(finish);
}

/** `bridle chat`: one answer to a question, or the interactive chat. */
export async function startChat(question: string | undefined, model: string | undefined): Promise<void> {
  const screen = new Screen();
  await withServer('chat', (bridle) =>
    question === undefined ? repl(bridle, screen, model) : answerOnce(bridle, screen, question, model),
  ).finally(() => screen.endLine());
}
