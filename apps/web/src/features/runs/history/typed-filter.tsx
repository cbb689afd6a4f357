import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Input } from '../../../ui/input.tsx';
import { useRunsLocation } from '../use-runs-location.ts';

const TYPING_PAUSE_MILLISECONDS = 200;

/** A filter that is typed, and reaches the URL when the typing pauses or the focus leaves. */
export function TypedFilter({
  name,
  ...input
}: ComponentProps<typeof Input> & { name: 'q' | 'customer' | 'from' | 'to' }): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const [typed, setTyped] = useState<string>();
  const apply = useEffectEvent((text: string) => setSearch({ [name]: text }));
  if (typed === (search[name] ?? '')) setTyped(undefined);
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(() => apply(typed), TYPING_PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <Input
      type="search"
      value={typed ?? search[name] ?? ''}
      onText={setTyped}
      onBlur={() => typed !== undefined && setSearch({ [name]: typed })}
      {...input}
    />
  );
}
