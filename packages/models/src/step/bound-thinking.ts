// Claude signs each thinking block over the instructions, the tools and the messages before it, and refuses one that
// comes back after any of them changed. So a block keeps a digest of its prefix, and goes back only with that prefix.
import { createHash, type Hash } from 'node:crypto';
import type { ModelPart } from '@bridle/flow';
import { reasoningForm } from '../dialects/chat/reasoning.ts';
import type { Prompt } from '../dialects/dialect.ts';
import { metadataOf } from '../dialects/history.ts';
import type { PromptMessage } from '../model.ts';
import { attachmentsOf } from './attachments.ts';
import { hasPart } from './has-part.ts';

type Prefix = Pick<Prompt, 'system' | 'tools' | 'messages'>;
type Reasoning = Extract<ModelPart, { type: 'reasoning' }>;

function isBound(part: ModelPart): part is Reasoning {
  if (part.type !== 'reasoning') return false;
  const isClaudes = reasoningForm(part)?.details?.some(({ format }) => String(format).startsWith('anthropic'));
  return isClaudes || metadataOf(part, 'anthropic') !== undefined;
}

function begin({ system, tools }: Prefix): Hash {
  return createHash('sha256').update(JSON.stringify([system, tools]));
}

function contentOf(message: PromptMessage): unknown {
  if (message.role === 'user') return message.text;
  if (message.role === 'tool') return message.results.map(({ callId, value, failed }) => [callId, value, failed]);
  return message.reply.parts.map((part) =>
    part.type === 'call' ? [part.id, part.name, part.arguments] : [part.type, part.text],
  );
}

function add(hash: Hash, message: PromptMessage): Hash {
  const files = attachmentsOf(message).map(({ file, name, media, text }) => [file, name, media?.type, text]);
  return hash.update(JSON.stringify([message.role, contentOf(message), ...files]));
}

function digest(hash: Hash): string {
  return hash.copy().digest('base64url').slice(0, 16);
}

export function withoutParts(message: PromptMessage, isLeftOut: (part: ModelPart) => boolean): PromptMessage {
  if (message.role !== 'assistant') return message;
  return { ...message, reply: { ...message.reply, parts: message.reply.parts.filter((part) => !isLeftOut(part)) } };
}

/** The messages without the blocks whose prefix has changed. One with no digest is trusted within its own turn. */
export function withoutStaleThinking(prefix: Prefix): readonly PromptMessage[] {
  const { messages } = prefix;
  if (!hasPart(messages, isBound)) return messages;
  const turnStart = messages.findLastIndex(({ role }) => role === 'user');
  const hash = begin(prefix);
  return messages.map((message, index) => {
    const isStale = (part: ModelPart): boolean =>
      isBound(part) && (part.prefix ? part.prefix !== digest(hash) : index < turnStart);
    const sent = withoutParts(message, isStale);
    add(hash, sent);
    return sent;
  });
}

/** Notes on a reply's blocks what they were written after. */
export function notePrefix(parts: ModelPart[], sent: Prefix): void {
  const bound = parts.filter(isBound);
  if (bound.length === 0) return;
  const prefix = digest(sent.messages.reduce(add, begin(sent)));
  for (const part of bound) part.prefix = prefix;
}
