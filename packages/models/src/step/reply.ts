import { randomBytes } from 'node:crypto';
import type { LanguageModelV4Content, SharedV4ProviderMetadata } from '@ai-sdk/provider';
import { type JsonObject, type ModelPart, type ModelReply, replyText, type TokenUsage } from '@bridle/flow';
import type { SdkResult } from '../dialects/dialect.ts';
import { Fault } from '../http/fault.ts';
import { unshieldArguments } from '../http/shield-arguments.ts';
import type { ModelMessage, ModelRequest } from '../model.ts';

function plainMetadata(metadata: SharedV4ProviderMetadata): JsonObject | undefined {
  const plain: Record<string, JsonObject> = JSON.parse(JSON.stringify(metadata, (_key, value) => value ?? undefined));
  const filled = Object.entries(plain).filter(([, fields]) => Object.keys(fields).length > 0);
  return filled.length ? Object.fromEntries(filled) : undefined;
}

function toPart(content: LanguageModelV4Content): ModelPart | undefined {
  const metadata = content.providerMetadata && plainMetadata(content.providerMetadata);
  let part: ModelPart;
  if (content.type === 'tool-call') {
    part = {
      type: 'call',
      id: content.toolCallId,
      name: content.toolName,
      arguments: unshieldArguments(content.input),
    };
  } else if ((content.type === 'text' || content.type === 'reasoning') && (content.text || metadata)) {
    part = { type: content.type, text: content.text };
  } else return undefined;
  if (metadata) part.metadata = metadata;
  return part;
}

/** Some servers give every call the same id, or count from zero at each step. */
function makeIdsUnique(parts: ModelPart[], history: readonly ModelMessage[]): void {
  const used = new Set<string>();
  for (const message of history)
    if (message.role === 'tool') for (const { callId } of message.results) used.add(callId);
  for (const part of parts) {
    if (part.type !== 'call') continue;
    if (used.has(part.id) || !part.id.trim()) part.id = `call_${randomBytes(8).toString('hex')}`;
    used.add(part.id);
  }
}

/** A model that is only told of a schema often puts its JSON in a code fence. */
function unfence(reply: ModelReply): void {
  const fenced = /^```(?:json)?\s(.*)```$/is.exec(replyText(reply).trim())?.[1];
  if (fenced === undefined) return;
  const texts = reply.parts.filter((part) => part.type === 'text');
  for (const part of texts) part.text = part === texts.at(-1) ? fenced.trim() : '';
}

function toFinish({ unified, raw }: SdkResult['finishReason'], hasCalls: boolean): ModelReply['finish'] {
  if (unified === 'error') throw new Fault('model_unavailable', `The reply ended with ${raw ?? 'an error'}`);
  if (unified === 'length') return 'length';
  if (unified === 'content-filter') return 'content_filter';
  if (hasCalls) return 'tool_calls';
  return unified === 'stop' ? 'stop' : 'other';
}

function toUsage({ inputTokens, outputTokens }: SdkResult['usage']): TokenUsage {
  // The SDK reports some missing counts as zero.
  const usage: TokenUsage = {};
  if (inputTokens.total) usage.input = inputTokens.total;
  if (outputTokens.total) usage.output = outputTokens.total;
  return usage;
}

/** The SDK's result as plain JSON, ready for the journal. */
export function toReply(result: SdkResult, request: ModelRequest): ModelReply {
  const parts = result.content.map(toPart).filter((part) => part !== undefined);
  const hasCalls = parts.some((part) => part.type === 'call');
  const reply = { parts, finish: toFinish(result.finishReason, hasCalls), usage: toUsage(result.usage) };
  if (hasCalls) makeIdsUnique(parts, request.messages);
  else if (request.output) unfence(reply);
  return reply;
}
