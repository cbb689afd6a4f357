import type { Conversation, ListedConversation } from '@bridle/api';
import { asText, type RunState, readPath, replyText, yieldToEventLoop } from '@bridle/flow';
import type { Page } from '@bridle/store';
import type { RouteRequest, Scope } from '../../platform/http/handler.ts';
import { readState, visibleRun } from '../../platform/runs/run-view.ts';
import { personalData } from './personal-data.ts';

type ListRequest = RouteRequest<'GET /api/conversations'>;
type Found = Omit<ListedConversation, 'waiting'>;

const EXCERPT_LEAD = 16;
const EXCERPT_CHARACTERS = 120;

/** What was written and answered in a turn. Instructions and tools' results are not part of it. */
function wordsOf({ input, steps }: RunState): string {
  const answers = steps.values().map(({ reply, partialText = '' }) => (reply ? replyText(reply) : partialText));
  return [asText(readPath(input, ['message'])), ...answers].join(' ');
}

/** The part of a text around the first word, if it has all of them. */
function excerptOf(text: string, words: readonly string[]): string | undefined {
  const places = words.map((word) => text.search(new RegExp(RegExp.escape(word), 'iu')));
  if (places.includes(-1)) return undefined;
  const start = Math.max(0, (places[0] ?? 0) - EXCERPT_LEAD);
  const excerpt = text.slice(start, start + EXCERPT_CHARACTERS).replace(/\s+/g, ' ');
  return `${start > 0 ? '…' : ''}${excerpt.trim().toWellFormed()}`;
}

async function match(request: Scope, conversation: Conversation, words: readonly string[]): Promise<Found | undefined> {
  // The database only narrows the turns down: it holds them as JSON, and SQLite knows the case of ASCII alone.
  const fragments = words.flatMap((word) => word.match(/[a-z\d]+/i) ?? []);
  for (const { id } of await request.data.chatTurns.holding(conversation.id, fragments)) {
    const state = await readState(request, await visibleRun(request, id));
    const excerpt = excerptOf(wordsOf(state), words);
    if (excerpt) return { ...conversation, excerpt };
    await yieldToEventLoop();
  }
  return excerptOf(conversation.title, words) ? conversation : undefined;
}

/** Reads on until the page is full, or no conversation is left, or nobody waits for the answer. */
async function search(request: ListRequest, words: readonly string[]): Promise<Page<Found>> {
  const { query, outgoing } = request;
  const { conversations } = personalData(request);
  const items: Found[] = [];
  let next = query.cursor ?? null;
  do {
    const page = await conversations.list({ cursor: next ?? undefined, limit: query.limit - items.length });
    for (const conversation of page.items) {
      const found = await match(request, conversation, words);
      if (found) items.push(found);
      await yieldToEventLoop();
    }
    next = page.next;
  } while (next && items.length < query.limit && !outgoing.destroyed);
  return { items, next };
}

export async function listConversations(request: ListRequest): Promise<Page<ListedConversation>> {
  const { data, query } = request;
  const { conversations } = personalData(request);
  const words = query.text?.match(/\S+/g);
  const { items, next } = words ? await search(request, words) : await conversations.list(query);
  const waiting = await data.chatTurns.waitingChats();
  return { items: items.map((item) => ({ ...item, waiting: waiting.has(item.id) })), next };
}
