import type { ApiKey } from '@bridle/api';
import type { Option } from '../../ui/option.ts';
import { useApi } from '../../use-api.ts';

/** The workspace's keys that are not revoked, once they are listed. */
export function useKeys(): ApiKey[] | undefined {
  return useApi('GET /api/keys').data?.items;
}

/** A key as a choice. Names repeat, so its first characters go with it. */
export function keyOption({ id, name, prefix }: ApiKey): Option<string> {
  return { value: id, label: name, hint: `${prefix}…` };
}
