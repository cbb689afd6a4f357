import type { ChatSettings, Conversation, ListedConversation } from '@bridle/api';
import { keepPreviousData, type UseInfiniteQueryResult, type UseQueryResult } from '@tanstack/react-query';
import { refreshing } from '../../query-client.ts';
import { useApi, useApiPages } from '../../use-api.ts';

/** The person's conversations, the last used first, a page at a time. With a text, those that hold its words. */
export function useConversations(text?: string): UseInfiniteQueryResult<ListedConversation[]> {
  // A turn may begin or cease to wait in another tab. A search costs too much to repeat unasked.
  const options = { ...(text ? {} : refreshing), placeholderData: keepPreviousData };
  return useApiPages('GET /api/conversations', { text }, options);
}

/** One conversation's settings. Idle without an id. */
export function useConversation(id: string | undefined): UseQueryResult<Conversation> {
  return useApi('GET /api/conversations/:id', { id: id ?? '' }, { enabled: id !== undefined });
}

/** Whether memory is on, and whether the server can search. */
export function useChatSettings(): UseQueryResult<ChatSettings> {
  return useApi('GET /api/chat/settings');
}

export function titleOf({ title }: Conversation): string {
  return title || 'Untitled';
}
