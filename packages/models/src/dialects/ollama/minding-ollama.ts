import { parseJson, readPath, replyText } from '@bridle/flow';
import type { Connection } from '../../http/connection.ts';
import { Fault } from '../../http/fault.ts';
import { contentOf, textOf } from '../../step/attachments.ts';
import { rejectedCall } from '../../step/rejected-call.ts';
import { type Ask, AskAgain, type Outcome, type Progress, type Prompt } from '../dialect.ts';
import { resultText } from '../history.ts';
import { askNatively, contextFault, promptBytes } from './native-chat.ts';

/** `onOllama` is called as soon as the reply shows that it is Ollama's, and may throw to end the try. */
export type AskChat = (prompt: Prompt, progress: Progress, onOllama: () => void) => Promise<Outcome>;

const OLLAMA_PORT = '11434';
/** A token is at least a byte, so a smaller prompt fits the least window that Ollama chooses, of 4,096 tokens. */
const SHORT_PROMPT_BYTES = 3000;

/** Undefined while the server fails. */
async function hasNativeApi(connection: Connection, { signal }: Prompt): Promise<boolean | undefined> {
  try {
    const page = await connection.text({ method: 'GET', url: connection.locate('/../api/version'), signal });
    return typeof readPath(parseJson(page), ['version']) === 'string';
  } catch (error) {
    if (error instanceof Fault && error.code === 'model_unavailable') return undefined;
    if (error instanceof SyntaxError || error instanceof Fault) return false;
    throw error;
  }
}

/** A word is at least a token, so a lower count shows that the prompt was cut. */
function assertReadWhole({ system = '', messages }: Prompt, { usage }: Progress): void {
  const texts = messages.flatMap((message) => {
    if (message.role === 'tool') return message.results.map(resultText);
    return message.role === 'user' ? textOf(contentOf(message)) : replyText(message.reply);
  });
  const words = [system, ...texts].join(' ').match(/\S+/g)?.length ?? 0;
  if (usage.input && usage.input < words) throw contextFault(`Ollama read only ${usage.input} tokens of the prompt`);
}

/** Not streamed, since a model that is used to calls may still write one, and that is then plain text to Ollama. */
function withoutTools(prompt: Prompt): Prompt {
  const system = [prompt.system, 'No more tools can be called. Answer with what you know.']
    .filter(Boolean)
    .join('\n\n');
  return { ...prompt, system, tools: [], streams: false };
}

/** Such a call is no answer. */
function withWrittenCall(outcome: Outcome): Outcome {
  const parts = outcome.parts.map((part) =>
    part.type === 'text' && /<tool_call>|\[TOOL_CALLS]/.test(part.text)
      ? rejectedCall(part.text, 'No more tools can be called.')
      : part,
  );
  return { ...outcome, parts };
}

/**
 * Ollama's Chat Completions drop, without a word, what does not fit its context window, and ignore `tool_choice`. So
 * once a server is known to be Ollama, by its port or by a reply, a last step gets no tools, and from the first long
 * prompt on it is asked through its own API, which can be told not to cut.
 */
export function mindingOllama(askChat: AskChat, model: string, connection: Connection): Ask {
  const askNative = askNatively(model, connection);
  const isAtOwnPort = connection.locate('').port === OLLAMA_PORT;
  let isOllama = false;
  let isNative: boolean | undefined;

  return async (given, progress) => {
    let isNoted = isOllama;
    const isLong = (): boolean => promptBytes(given) > SHORT_PROMPT_BYTES;
    if (isAtOwnPort || (isOllama && isLong())) isNative ??= await hasNativeApi(connection, given);
    const forbidsCalls = !given.mayCallTools && given.tools.length > 0;
    const prompt = (isNative || isOllama) && forbidsCalls ? withoutTools(given) : given;

    function onOllama(): void {
      if (isNoted) return;
      isNoted = true;
      isOllama = true;
      if (forbidsCalls || (isNative === undefined && isLong())) throw new AskAgain();
    }

    const outcome = await (isNative ? askNative(prompt, progress) : askChat(prompt, progress, onOllama));
    // An old Ollama cuts whatever it is told, and a proxy may offer Chat Completions alone.
    if ((isNative || isOllama) && isLong()) assertReadWhole(prompt, progress);
    return prompt === given ? outcome : withWrittenCall(outcome);
  };
}
