import type { ChatSettings, Conversation, ListedConversation } from '@bridle/api';
import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query';
import { api } from '../../api.ts';
import { refreshing } from '../../query-client.ts';

/** The account's conversations, the last used first, a page at a time. With a text, those that hold its words. */
export function useConversations(text?: string): UseInfiniteQueryResult<ListedConversation[]> {
  return useInfiniteQuery({
    queryKey: ['GET /api/conversations', text],
    // A turn may begin or cease to wait in another tab. A search costs too much to repeat unasked.
    ...(text ? {} : refreshing),
    placeholderData: keepPreviousData,
    queryFn: ({ pageParam: cursor, signal }) => api.call('GET /api/conversations', { query: { cursor, text }, signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });
}

/** One conversation's settings. Idle without an id. */
export function useConversation(id: string | undefined): UseQueryResult<Conversation> {
  return useQuery({
    queryKey: ['GET /api/conversations/:id', id],
    queryFn: () => api.call('GET /api/conversations/:id', { id: id ?? '' }),
    enabled: id !== undefined,
  });
}

/** Whether memory is on, and whether the server can search. */
export function useChatSettings(): UseQueryResult<ChatSettings> {
  return useQuery({ queryKey: ['GET /api/chat/settings'], queryFn: () => api.call('GET /api/chat/settings') });
}

export function titleOf({ title }: Conversation): string {
  return title || 'Untitled';
}
