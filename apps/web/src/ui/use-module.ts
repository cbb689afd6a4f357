import { type UseQueryResult, useQuery } from '@tanstack/react-query';

/** Code that is fetched on first use. Unlike `lazy`, a failure does not take down the page and its unsaved edits. */
export function useModule<Module>(name: string, load: () => Promise<Module>): UseQueryResult<Module> {
  return useQuery({
    queryKey: ['module', name],
    queryFn: load,
    staleTime: 'static',
    gcTime: Infinity,
    structuralSharing: false,
  });
}
