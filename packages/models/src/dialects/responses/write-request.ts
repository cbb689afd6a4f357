import { OpenAIResponsesLanguageModel } from '@ai-sdk/openai/internal';
import { type ModelPart, refusal } from '@bridle/flow';
import type { PromptMessage } from '../../model.ts';
import { type Content, contentOf, dataUrl, isPdf, pdfName } from '../../step/attachments.ts';
import { isStrictSchema } from '../../step/strict-schema.ts';
import { outputCap, type Prompt } from '../dialect.ts';
import { argumentsText, metadataOf, resultText } from '../history.ts';
import { isOpenAiModel, withoutVendor } from '../openai-names.ts';
import { toSdkCall } from '../sdk-call.ts';
import type { ItemMetadata } from './response-reader.ts';

/** OpenAI refuses a lower cap. */
const LEAST_CAP = 16;

type Item = { type?: string; id?: string } & Record<string, unknown>;

function plainReasoning(text: string, id?: string): Item {
  return { type: 'reasoning', id, summary: [], content: [{ type: 'reasoning_text', text }] };
}

function toItem(part: ModelPart): Item | undefined {
  const { itemId, phase, reasoningEncryptedContent, isPlain } = metadataOf<ItemMetadata>(part, 'openai') ?? {};
  if (part.type === 'call') {
    return { type: 'function_call', call_id: part.id, name: part.name, arguments: argumentsText(part) };
  }
  const { text } = part;
  if (part.type === 'text' || phase) return text.trim() ? { role: 'assistant', content: text, phase } : undefined;
  const encrypted = reasoningEncryptedContent && { encrypted_content: reasoningEncryptedContent };
  if (isPlain) return { ...plainReasoning(text, itemId), ...encrypted };
  // An id alone would refer to something that was not stored.
  if (!encrypted) return undefined;
  return { type: 'reasoning', id: itemId, summary: text ? [{ type: 'summary_text', text }] : [], ...encrypted };
}

function toInput(piece: Content): Item {
  if ('text' in piece) return { type: 'input_text', text: piece.text };
  if (isPdf(piece)) return { type: 'input_file', filename: pdfName(piece), file_data: dataUrl(piece) };
  return { type: 'input_image', image_url: dataUrl(piece), detail: 'auto' };
}

function toItems(message: PromptMessage, { quirks }: Prompt): Item[] {
  const content = contentOf(message).map(toInput);
  const said = content.length > 0 ? [{ role: 'user', content }] : [];
  if (message.role === 'user') return said;
  if (message.role === 'tool') {
    const outputs = message.results.map((result) => ({
      type: 'function_call_output',
      call_id: result.callId,
      output: resultText(result),
    }));
    return [...outputs, ...said];
  }
  // An id may be used once, and reasoning must be followed by what it led to.
  const items = message.reply.parts
    .map(toItem)
    .filter((item) => item !== undefined)
    .filter(({ id }, index, all) => !id || id !== all[index + 1]?.id);
  while (items.at(-1)?.type === 'reasoning') items.pop();
  const isLacking = quirks.has('needsReasoning') && items[0]?.type !== 'reasoning';
  return isLacking ? [plainReasoning(' '), ...items] : items;
}

export async function writeRequest(model: string, prompt: Prompt): Promise<object> {
  const { schema, options, outputLimit = LEAST_CAP } = prompt;
  if (outputLimit < LEAST_CAP)
    throw refusal('budget_exceeded', `The budget leaves fewer than the ${LEAST_CAP} tokens that a step needs.`);
  const openai = {
    store: false,
    strictJsonSchema: !!schema && isStrictSchema(schema),
    // OpenAI refuses summaries to organisations that it has not verified.
    reasoningSummary: null,
    // The SDK would drop `reasoning` for a name that it does not know, such as a deployment's.
    ...(options.reasoning && !isOpenAiModel(model) && { forceReasoning: true, systemMessageMode: 'system' }),
  };
  const { args } = await OpenAIResponsesLanguageModel.prepareRequest({
    modelId: withoutVendor(model),
    config: { provider: 'openai', url: () => '' },
    // The SDK would send back only the reasoning that is encrypted, so it is not given the conversation.
    options: {
      ...toSdkCall({ ...prompt, messages: [] }, 'openai'),
      maxOutputTokens: outputCap(prompt),
      providerOptions: { openai },
    },
  });
  const input = [...args.input, ...prompt.messages.flatMap((message) => toItems(message, prompt))];
  return { ...args, model, input, stream: prompt.streams || undefined };
}
