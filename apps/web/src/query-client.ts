import { QueryClient } from '@tanstack/react-query';

/** The app's cache of server data. Requests go out even with no internet, since the server may be on this machine. */
export const queryClient = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});
