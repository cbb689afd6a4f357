import { BridleError } from '@bridle/flow';
import { ApiError, Bridle } from '@bridle/sdk';
import { repl } from './repl.ts';
import { oneLine } from './safe-text.ts';
import { Screen } from './screen.ts';

const KEY_REMEDY = 'Set BRIDLE_API_KEY to a key from `bridle key create EMAIL`.';

async function answerOnce(bridle: Bridle, screen: Screen, question: string, model?: string): Promise<void> {
  if (!question.trim()) throw new BridleError('invalid_request', 'The question is empty.');
  // The reader has gone, as `head` does.
  process.stdout.on('error', () => process.exit(1));
  const { finish } = await bridle.chat(question, { model, onText: (text) => screen.write(text) });
  screen.noteFinish(finish);
}

function explain({ status, code, message }: ApiError): string {
  const isKeyRefused = (status === 401 || status === 403) && code !== 'unreachable' && code !== 'invalid_key';
  if (!isKeyRefused) return message;
  return `${status === 401 ? 'The server does not know this key.' : 'This key may not chat.'} ${KEY_REMEDY}`;
}

/** `bridle chat`: one answer to a question, or the interactive chat. */
export async function startChat(question: string | undefined, model: string | undefined): Promise<void> {
  if (!process.env.BRIDLE_API_KEY?.trim()) throw new BridleError('no_key', `There is no key. ${KEY_REMEDY}`);
  const screen = new Screen();
  try {
    const bridle = new Bridle();
    await (question === undefined ? repl(bridle, screen, model) : answerOnce(bridle, screen, question, model));
  } catch (error) {
    throw error instanceof ApiError ? new BridleError(error.code, oneLine(explain(error))) : error;
  } finally {
    screen.endLine();
  }
}
