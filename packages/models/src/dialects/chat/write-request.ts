import { hash } from 'node:crypto';
import { type ModelReply, noAnswer, replyText } from '@bridle/flow';
import { type Content, contentOf, dataUrl, isPdf, mediaIn, pdfName, textOf } from '../../step/attachments.ts';
import { hasPart } from '../../step/has-part.ts';
import { isStrictSchema } from '../../step/strict-schema.ts';
import { outputCap, type Prompt } from '../dialect.ts';
import { argumentsText, type CallPart, mayGoOn, metadataOf, reasoningText, resultText } from '../history.ts';
import { isReasoningContent, reasoningFields } from './reasoning.ts';

const openAiReasoningModel = /^(o\d|gpt-[5-9])/;
const claudeAtGateway = /^~?anthropic\/claude/;

type Message = Record<string, unknown>;

/** Mistral takes only nine letters and digits, which another model's ids in a conversation are not. */
function callId(id: string, { quirks }: Prompt): string {
  return quirks.has('needsShortIds') && !/^[a-z\d]{9}$/i.test(id) ? hash('sha256', id).slice(0, 9) : id;
}

function toCall(call: CallPart, prompt: Prompt): object {
  const signature = (metadataOf(call, 'compatible') ?? metadataOf(call, 'google'))?.thoughtSignature;
  return {
    id: callId(call.id, prompt),
    type: 'function',
    function: { name: call.name, arguments: argumentsText(call) },
    extra_content: signature && { google: { thought_signature: signature } },
  };
}

function toPart(piece: Content): object {
  if ('text' in piece) return { type: 'text', text: piece.text };
  if (isPdf(piece)) return { type: 'file', file: { filename: pdfName(piece), file_data: dataUrl(piece) } };
  return { type: 'image_url', image_url: { url: dataUrl(piece) } };
}

/** A model of text alone may refuse a list of parts. */
function fromUser(content: readonly Content[]): Message {
  return { role: 'user', content: mediaIn(content).length > 0 ? content.map(toPart) : textOf(content) };
}

/** DeepSeek wants `reasoning_content` on every message of the assistant, also on one that had none. */
function needsReasoning({ messages, quirks }: Prompt): boolean {
  return quirks.has('needsReasoning') || hasPart(messages, isReasoningContent);
}

function toMessages(prompt: Prompt, hasReasoningContent: boolean): Message[] {
  const { system, messages } = prompt;
  const turnStart = messages.findLastIndex(({ role }) => role === 'user');
  const pads = !prompt.quirks.has('refusesReasoning') && (hasReasoningContent || needsReasoning(prompt));

  function fromAssistant(reply: ModelReply, isInTurn: boolean): Message {
    const text = replyText(reply);
    const calls = reply.parts.filter((part) => part.type === 'call').map((call) => toCall(call, prompt));
    return {
      role: 'assistant',
      content: text || null,
      reasoning_content: pads ? reasoningText(reply.parts) : undefined,
      tool_calls: calls.length ? calls : undefined,
      ...reasoningFields(reply.parts, text, isInTurn),
    };
  }

  const written: Message[] = system ? [{ role: 'system', content: system }] : [];
  for (const [index, message] of messages.entries()) {
    if (message.role === 'user') {
      // Mistral refuses a user's message straight after results, which a turn that failed leaves behind.
      if (messages[index - 1]?.role === 'tool') written.push(fromAssistant(noAnswer, false));
      written.push(fromUser(contentOf(message)));
    } else if (message.role === 'assistant') written.push(fromAssistant(message.reply, index > turnStart));
    else {
      for (const result of message.results)
        written.push({ role: 'tool', tool_call_id: callId(result.callId, prompt), content: resultText(result) });
      if (message.attachments?.length) written.push(fromUser(contentOf(message)));
    }
  }
  return written;
}

/** Claude caches only up to a mark, which gateways pass on: here, the ends of the instructions and the conversation. */
function withCacheMarks(messages: Message[], prompt: Prompt): Message[] {
  return messages.map((message, index) => {
    const isEnd = message.role === 'system' || (index === messages.length - 1 && mayGoOn(prompt));
    if (!isEnd || typeof message.content !== 'string') return message;
    return { ...message, content: [{ type: 'text', text: message.content, cache_control: { type: 'ephemeral' } }] };
  });
}

/** `hasReasoningContent` says that the model has replied with that field before. */
export function writeRequest(model: string, prompt: Prompt, hasReasoningContent: boolean): object {
  const { tools, schema, options, quirks, streams } = prompt;
  // Behind a proxy, these models still reject `max_tokens`, and sampling options while they reason.
  const isOpenAiReasoner = openAiReasoningModel.test(model) || quirks.has('needsCompletionTokens');
  const samples = !isOpenAiReasoner || options.reasoning === 'none';
  const messages = toMessages(prompt, hasReasoningContent);
  return {
    model,
    [isOpenAiReasoner ? 'max_completion_tokens' : 'max_tokens']: outputCap(prompt),
    temperature: samples ? options.temperature : undefined,
    top_p: samples ? options.topP : undefined,
    [quirks.has('needsRandomSeed') ? 'random_seed' : 'seed']: options.seed,
    stop: options.stop?.length ? options.stop : undefined,
    reasoning_effort: options.reasoning,
    response_format: schema && {
      type: 'json_schema',
      json_schema: { name: 'response', schema, strict: isStrictSchema(schema) },
    },
    messages: claudeAtGateway.test(model) && !quirks.has('refusesCache') ? withCacheMarks(messages, prompt) : messages,
    tools: tools.length ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined,
    tool_choice: tools.length && !prompt.mayCallTools ? 'none' : undefined,
    stream: streams || undefined,
    stream_options: streams && !quirks.has('refusesStreamOptions') ? { include_usage: true } : undefined,
  };
}
