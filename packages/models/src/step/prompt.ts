import type {
  LanguageModelV4Message,
  LanguageModelV4Prompt,
  LanguageModelV4ToolResultPart,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import { isJsonObject, type JsonObject, type JsonSchema, type ModelPart, parseForeignJson } from '@bridle/flow';
import type { CallResult, ModelMessage, ModelRequest } from '../model.ts';

type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];

/** Providers reject a history whose arguments are not an object. The call's result says what was wrong with them. */
function argumentsObject(text: string): JsonObject {
  try {
    const value = parseForeignJson(text, 'The arguments');
    return isJsonObject(value) ? value : {};
  } catch {
    return {};
  }
}

function toAssistantPart(part: ModelPart): AssistantPart {
  const providerOptions = part.metadata as SharedV4ProviderOptions | undefined;
  if (part.type !== 'call') return { type: part.type, text: part.text, providerOptions };
  const input = argumentsObject(part.arguments);
  return { type: 'tool-call', toolCallId: part.id, toolName: part.name, input, providerOptions };
}

/** Anthropic rejects blank text, and Gemini may hang a signature on it. */
function isWorthSending(part: ModelPart): boolean {
  return part.type !== 'text' || part.text.trim() !== '' || part.metadata?.google !== undefined;
}

/** Results go as text, since Gemini would hold an object's numbers as doubles. */
function toResultPart(
  { callId, name, value, failed }: CallResult,
  marksFailures: boolean,
): LanguageModelV4ToolResultPart {
  const text = typeof value === 'string' && value ? value : JSON.stringify(value);
  const type = failed && marksFailures ? 'error-text' : 'text';
  return { type: 'tool-result', toolCallId: callId, toolName: name, output: { type, value: text } };
}

function toSdkMessage(message: ModelMessage, marksFailures: boolean): LanguageModelV4Message {
  if (message.role === 'user') return { role: 'user', content: [{ type: 'text', text: message.text }] };
  if (message.role === 'tool') {
    return { role: 'tool', content: message.results.map((result) => toResultPart(result, marksFailures)) };
  }
  return { role: 'assistant', content: message.reply.parts.filter(isWorthSending).map(toAssistantPart) };
}

/** Stated even where the provider enforces the schema, as local servers do not show it to the model. */
function withOutputRule(instructions: string | undefined, output: JsonSchema): string {
  const rule = `Give your final answer as JSON alone, with no code fence or other text. It must fit this JSON Schema:`;
  return `${instructions ? `${instructions}\n\n` : ''}${rule}\n${JSON.stringify(output)}`;
}

/** The instructions and the conversation so far, for the SDK. */
export function toSdkPrompt(
  { instructions, messages, output }: ModelRequest,
  marksFailures: boolean,
): LanguageModelV4Prompt {
  const system = output ? withOutputRule(instructions, output) : instructions;
  const prompt = messages
    .map((message) => toSdkMessage(message, marksFailures))
    .filter((message) => message.content.length > 0);
  if (system) prompt.unshift({ role: 'system', content: system });
  return prompt;
}
