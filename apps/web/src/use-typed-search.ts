import { useEffect, useEffectEvent, useState } from 'react';

const TYPING_PAUSE_MILLISECONDS = 200;

/** An input's props, for a filter that is applied when the typing pauses or the focus leaves. */
export function useTypedSearch(
  applied: string,
  apply: (text: string) => void,
): { value: string; onText(text: string): void; onBlur(): void } {
  const [typed, setTyped] = useState<string>();
  const applyLatest = useEffectEvent(apply);
  if (typed === applied) setTyped(undefined);
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(() => applyLatest(typed), TYPING_PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed]);
  return { value: typed ?? applied, onText: setTyped, onBlur: () => typed !== undefined && apply(typed) };
}
