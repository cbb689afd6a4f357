import type { Parsed, PathParameter, RouteName, Sent } from '@bridle/api';
import type { CallOptions } from '@bridle/sdk';
import {
  type UseInfiniteQueryOptions,
  type UseInfiniteQueryResult,
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query';
import { api } from './api.ts';

/** The compiler cannot follow a route that is not yet known. The hooks' own signatures check each use. */
const call = api.call.bind(api) as <Result>(route: RouteName, request?: object) => Promise<Result>;

type Answer<Name extends RouteName> = Parsed<Name, 'response'>;
type Options<Name extends RouteName, Data> = Partial<UseQueryOptions<Answer<Name>, Error, Data>> & {
  /** What else the answer depends on, such as the live version. When that changes, it is read anew. */
  asOf?: unknown[];
};
type Arguments<Name extends RouteName, Data> = [PathParameter<Name>] extends [never]
  ? [request?: CallOptions<Name>, options?: Options<Name, Data>]
  : [request: CallOptions<Name>, options?: Options<Name, Data>];

/** What a route answers. It is cached under the route's name and then the request's values, for `refresh` to find. */
export function useApi<Name extends RouteName, Data = Answer<Name>>(
  route: Name,
  ...[request, { asOf = [], ...options } = {}]: Arguments<Name, Data>
): UseQueryResult<NoInfer<Data>> {
  const queryFn = (): Promise<Answer<Name>> => call(route, request);
  return useQuery({ queryKey: [route, ...Object.values(request ?? {}), ...asOf], queryFn, ...options });
}

type Page<Name extends RouteName> = { items: ItemOf<Name>[]; next?: string };
type ItemOf<Name extends RouteName> = Answer<Name> extends { items: (infer Item)[] } ? Item : never;

/** The items of a route that lists a page at a time. */
export function useApiPages<Name extends RouteName>(
  route: Name,
  query?: Sent<Name, 'query'>,
  options?: Partial<UseInfiniteQueryOptions<Page<Name>, Error, ItemOf<Name>[]>>,
): UseInfiniteQueryResult<ItemOf<Name>[]> {
  return useInfiniteQuery({
    queryKey: [route, query],
    queryFn: ({ pageParam: cursor, signal }) =>
      call<Page<Name>>(route, { query: { ...(query as object), cursor }, signal }),
    initialPageParam: undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    ...options,
  });
}
