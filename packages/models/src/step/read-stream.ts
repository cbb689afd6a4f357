import type { LanguageModelV4Content, LanguageModelV4StreamPart, SharedV4ProviderMetadata } from '@ai-sdk/provider';
import type { SdkCall, SdkModel, SdkResult } from '../dialects/dialect.ts';
import { Fault, reportedFault } from '../http/fault.ts';

type Block = Extract<LanguageModelV4Content, { type: 'text' | 'reasoning' }>;

function addMetadata(block: Block, metadata: SharedV4ProviderMetadata): void {
  block.providerMetadata ??= {};
  for (const [provider, fields] of Object.entries(metadata)) {
    const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
    block.providerMetadata[provider] = { ...block.providerMetadata[provider], ...Object.fromEntries(given) };
  }
}

/** Gathers a stream into the result that the same reply would give unstreamed. Throws unless it ends properly. */
async function readStream(
  stream: AsyncIterable<LanguageModelV4StreamPart>,
  onText: (text: string) => void,
): Promise<SdkResult> {
  const content: LanguageModelV4Content[] = [];
  const open = { text: new Map<string, Block>(), reasoning: new Map<string, Block>() };
  let result: SdkResult | undefined;

  for await (const event of stream) {
    switch (event.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const type = event.type.startsWith('text') ? 'text' : 'reasoning';
        let block = open[type].get(event.id);
        if (!block || event.type.endsWith('start')) {
          block = { type, text: '' } as Block;
          open[type].set(event.id, block);
          content.push(block);
        }
        if (event.providerMetadata) addMetadata(block, event.providerMetadata);
        if ('delta' in event) block.text += event.delta;
        if (event.type === 'text-delta' && event.delta) onText(event.delta);
        break;
      }
      case 'tool-call':
        content.push(event);
        break;
      case 'error':
        throw isUnreadable(event.error) ? event.error : reportedFault(event.error);
      case 'finish':
        result = { content, finishReason: event.finishReason, usage: event.usage };
    }
  }
  if (result && result.finishReason.unified !== 'interrupted') return result;
  throw new Fault('model_unavailable', 'The reply was cut short');
}

/** Streams one step, and hangs up on a server that keeps a failed stream open. */
export async function streamStep(sdk: SdkModel, call: SdkCall, onText: (text: string) => void): Promise<SdkResult> {
  const hangUp = new AbortController();
  try {
    const { stream } = await sdk.stream({ ...call, abortSignal: AbortSignal.any([call.abortSignal, hangUp.signal]) });
    return await readStream(stream, onText);
  } catch (error) {
    hangUp.abort();
    throw error;
  }
}

function isUnreadable(error: unknown): boolean {
  return error instanceof Error && (error.name === 'AI_TypeValidationError' || error.name === 'AI_JSONParseError');
}
