import { useRef } from 'react';

/** Hands back the earlier object for each item that has not changed, so that only what changed is drawn again. */
export function useReused<Item extends { id: string }>(items: Item[]): Item[] {
  const last = useRef({ items: [] as Item[], reused: [] as Item[], byText: new Map<string, Item>() });
  if (last.current.items !== items) {
    const { byText: known, reused: before } = last.current;
    const byText = new Map(
      items.map((item) => {
        const text = JSON.stringify(item);
        return [text, known.get(text) ?? item];
      }),
    );
    const reused = [...byText.values()];
    const isSame = reused.length === before.length && reused.every((item, index) => item === before[index]);
    last.current = { items, byText, reused: isSame ? before : reused };
  }
  return last.current.reused;
}
