import { ITEM, type Json } from '@bridle/flow';
import { createContext, type ReactNode, use, useMemo } from 'react';
import { DataContext } from './data-context.tsx';

/** What is known of a list's items: those of the last run, and what settings and schemas say of one. */
export interface KnownItems {
  items?: Json[];
  outline?: Json;
}

const ItemsContext = createContext<KnownItems | undefined>(undefined);

/** The items that the setting is worked out for, one by one, if it is such a setting. */
export function useItems(): KnownItems | undefined {
  return use(ItemsContext);
}

/** Lets the templates inside read `item`, with the first item as their example. */
export function ForEachItem({ known, children }: { known: KnownItems; children: ReactNode }): ReactNode {
  const outer = use(DataContext);
  const data = useMemo(() => {
    const item = { heading: 'Each item', path: [ITEM], outline: known.outline, value: known.items?.[0] };
    return { ...outer, roots: [item, ...outer.roots.filter(({ path }) => path[0] !== ITEM)] };
  }, [outer, known]);
  return (
    <DataContext value={data}>
      <ItemsContext value={known}>{children}</ItemsContext>
    </DataContext>
  );
}
