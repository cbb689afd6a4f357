import { type Json, type ModelPart, replyText } from '@bridle/flow';
import { z } from 'zod';
import type { Connection } from '../../http/connection.ts';
import { Fault } from '../../http/fault.ts';
import type { PromptMessage } from '../../model.ts';
import { type Content, contentOf, isPdf, mediaIn, textOf } from '../../step/attachments.ts';
import { type Ask, AskAgain, type Outcome, outputCap, type Progress, type Prompt } from '../dialect.ts';
import { count, text } from '../fields.ts';
import { argumentsObject, reasoningText, resultText } from '../history.ts';

/** The context windows that are tried when the server's own is too small. A larger one is the operator's to choose. */
const WINDOWS = [8192, 16_384, 32_768];
const BYTES_PER_TOKEN = 4;

const call = z.object({ id: text, function: z.object({ name: z.string(), arguments: z.custom<Json>().optional() }) });
const line = z.object({
  message: z.object({ content: text, thinking: text, tool_calls: z.array(call).nullish() }).nullish(),
  done: z.boolean(),
  done_reason: text,
  prompt_eval_count: count,
  eval_count: count,
});

export function promptBytes({ system, messages, tools }: Prompt): number {
  const pictures = mediaIn(messages.flatMap(contentOf)).reduce((sum, { tokens }) => sum + tokens, 0);
  return Buffer.byteLength(JSON.stringify([system, messages, tools])) + pictures;
}

export function contextFault(what: string): Fault {
  return new Fault(
    'model_context_exceeded',
    `${what}. OLLAMA_CONTEXT_LENGTH sets a larger window, up to the model’s own`,
  );
}

function fromUser(content: readonly Content[]): object[] {
  const media = mediaIn(content);
  if (media.some(isPdf)) throw new Fault('model_no_files', 'Ollama takes no PDFs');
  const images = media.length > 0 ? media.map(({ base64 }) => base64()) : undefined;
  return content.length > 0 ? [{ role: 'user', content: textOf(content), images }] : [];
}

function toMessages(message: PromptMessage): object[] {
  if (message.role === 'user') return fromUser(contentOf(message));
  if (message.role === 'tool') {
    const results = message.results.map((result) => ({
      role: 'tool',
      tool_call_id: result.callId,
      tool_name: result.name,
      content: resultText(result),
    }));
    return [...results, ...fromUser(contentOf(message))];
  }
  const { reply } = message;
  const tool_calls = reply.parts
    .filter((part) => part.type === 'call')
    .map((part) => ({ id: part.id, function: { name: part.name, arguments: argumentsObject(part) } }));
  return [{ role: 'assistant', content: replyText(reply), thinking: reasoningText(reply.parts), tool_calls }];
}

function writeRequest(model: string, prompt: Prompt, window: number | undefined): object {
  const { system, messages, tools, schema, streams } = prompt;
  const { temperature, topP, seed, stop, reasoning } = prompt.options;
  return {
    model,
    messages: [...(system ? [{ role: 'system', content: system }] : []), ...messages.flatMap(toMessages)],
    tools: tools.length ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
    format: schema,
    think: reasoning === 'none' ? false : reasoning,
    options: { temperature, top_p: topP, seed, stop, num_predict: outputCap(prompt), num_ctx: window },
    stream: streams,
    // The first would drop the oldest messages before the reply, and the second while it is written.
    truncate: false,
    shift: false,
  };
}

async function send(connection: Connection, body: object, prompt: Prompt, progress: Progress): Promise<Outcome> {
  const reasoning: ModelPart = { type: 'reasoning', text: '' };
  const answer: ModelPart = { type: 'text', text: '' };
  const outcome: Outcome = { parts: [reasoning, answer], end: undefined };

  const gather = (json: unknown): string => {
    const { message, done, done_reason, prompt_eval_count, eval_count } = line.parse(json);
    reasoning.text += message?.thinking ?? '';
    answer.text += message?.content ?? '';
    for (const { id, function: given } of message?.tool_calls ?? []) {
      const written = JSON.stringify(given.arguments ?? {});
      outcome.parts.push({ type: 'call', id: id ?? '', name: given.name, arguments: written });
    }
    if (done) {
      outcome.end = done_reason ?? undefined;
      progress.usage = { input: prompt_eval_count ?? 0, output: eval_count ?? 0 };
    }
    return message?.content ?? '';
  };

  const request = { url: connection.locate('/../api/chat'), body, streams: prompt.streams, signal: prompt.signal };
  await connection.exchange(request, {
    whole: gather,
    event: (json) => progress.show(gather(json), reasoning.text !== ''),
  });
  return outcome;
}

/** Asks through `/api/chat`, with a larger window when the prompt or the reply does not fit. */
export function askNatively(model: string, connection: Connection): Ask {
  // Kept, since each change of it loads the model anew.
  let window: number | undefined;

  return async (prompt, progress) => {
    for (let tried = window; ; ) {
      const above = (tokens: number): number | undefined => WINDOWS.find((size) => size > Math.max(tokens, tried ?? 0));
      try {
        const outcome = await send(connection, writeRequest(model, prompt, tried), prompt, progress);
        const { input = 0, output = 0 } = progress.usage;
        const isFull = outcome.end === 'length' && output < (outputCap(prompt) ?? Number.POSITIVE_INFINITY);
        const larger = isFull ? above(input + output) : undefined;
        window = larger ?? tried;
        if (larger && !progress.shown) throw new AskAgain();
        return outcome;
      } catch (error) {
        if (!(error instanceof Fault) || error.code !== 'model_context_exceeded') throw error;
        tried = above(promptBytes(prompt) / BYTES_PER_TOKEN);
        if (tried) continue;
        // The server's own window may be the larger by now.
        window = undefined;
        throw Object.assign(contextFault(error.message), { status: error.status });
      }
    }
  };
}
