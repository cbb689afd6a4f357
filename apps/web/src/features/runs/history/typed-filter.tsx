import type { ComponentProps, ReactNode } from 'react';
import { Input } from '../../../ui/input.tsx';
import { useTypedSearch } from '../../../use-typed-search.ts';
import { useRunsLocation } from '../use-runs-location.ts';

/** A filter that is typed, and reaches the URL when the typing pauses or the focus leaves. */
export function TypedFilter({
  name,
  ...input
}: ComponentProps<typeof Input> & { name: 'q' | 'customer' | 'from' | 'to' }): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const typed = useTypedSearch(search[name] ?? '', (text) => setSearch({ [name]: text }));
  return <Input type="search" {...typed} {...input} />;
}
