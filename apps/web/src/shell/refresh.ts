import type { RouteName } from '@bridle/api';
import { queryClient } from '../query-client.ts';

/** Marks what these routes answered as stale, and waits until what is in view is fresh. */
export async function refresh(...routes: RouteName[]): Promise<void> {
  await Promise.all(routes.map((route) => queryClient.invalidateQueries({ queryKey: [route] })));
}
