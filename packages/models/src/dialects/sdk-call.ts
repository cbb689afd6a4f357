// The vendors' SDKs write our requests, since they know which options each model takes. Replies are read here: the
// SDKs lose an error's cause, round large integers, and take some failed replies for answers.
import type {
  LanguageModelV4CallOptions,
  LanguageModelV4Message,
  LanguageModelV4ToolResultPart,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import type { CallResult, ModelPart } from '@bridle/flow';
import type { PromptMessage } from '../model.ts';
import { type Content, contentOf } from '../step/attachments.ts';
import type { Prompt } from './dialect.ts';
import { argumentsObject, metadataOf, resultText } from './history.ts';

type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];
type UserPart = Extract<LanguageModelV4Message, { role: 'user' }>['content'][number];
type SdkName = 'anthropic' | 'google' | 'openai';

function toAssistantPart(part: ModelPart): AssistantPart {
  const providerOptions = part.metadata as SharedV4ProviderOptions | undefined;
  if (part.type !== 'call') return { type: part.type, text: part.text, providerOptions };
  return { type: 'tool-call', toolCallId: part.id, toolName: part.name, input: argumentsObject(part), providerOptions };
}

/** Anthropic rejects blank text, Gemini may hang a signature on it, and reasoning goes only to its own protocol. */
function isWorthSending(part: ModelPart, sdk: SdkName): boolean {
  return part.type === 'call' || metadataOf(part, sdk) !== undefined || (part.type === 'text' && !!part.text.trim());
}

function toResultPart(result: CallResult): LanguageModelV4ToolResultPart {
  const output = { type: result.failed ? 'error-text' : 'text', value: resultText(result) } as const;
  return { type: 'tool-result', toolCallId: result.callId, toolName: result.name, output };
}

function toUserPart(piece: Content): UserPart {
  if ('text' in piece) return { type: 'text', text: piece.text };
  return { type: 'file', mediaType: piece.type, filename: piece.name, data: { type: 'data', data: piece.base64() } };
}

function toSdkMessages(message: PromptMessage, sdk: SdkName): LanguageModelV4Message[] {
  if (message.role === 'assistant') {
    const parts = message.reply.parts.filter((part) => isWorthSending(part, sdk));
    return [{ role: 'assistant', content: parts.map(toAssistantPart) }];
  }
  const content = contentOf(message).map(toUserPart);
  const said: LanguageModelV4Message[] = content.length > 0 ? [{ role: 'user', content }] : [];
  return message.role === 'tool' ? [{ role: 'tool', content: message.results.map(toResultPart) }, ...said] : said;
}

/** A prompt in the SDK's terms, but for the token cap, which each protocol counts in its own way. */
export function toSdkCall(prompt: Prompt, sdk: SdkName): LanguageModelV4CallOptions {
  const { system, schema, options } = prompt;
  const messages = prompt.messages.flatMap((message) => toSdkMessages(message, sdk));
  const tools = prompt.tools.map(({ parameters, ...tool }) => ({
    type: 'function' as const,
    ...tool,
    inputSchema: parameters,
  }));
  return {
    prompt: system ? [{ role: 'system', content: system }, ...messages] : messages,
    tools: tools.length ? tools : undefined,
    toolChoice: tools.length && !prompt.mayCallTools ? { type: 'none' } : undefined,
    responseFormat: schema && { type: 'json', schema },
    temperature: options.temperature,
    topP: options.topP,
    reasoning: options.reasoning,
    seed: options.seed,
    stopSequences: options.stop?.length ? options.stop : undefined,
  };
}
