import type { ReactNode } from 'react';
import { Checkbox } from '../../ui/checkbox.tsx';
import type { Column } from '../../ui/table.tsx';

/** For a table of things to tick: on a phone, a row's cells stand one under another, beside its box. */
export const stackedPicker =
  'table-fixed max-md:block max-md:*:block max-md:[&_th:not(:first-child)]:hidden max-md:[&_tr]:grid max-md:[&_tr]:grid-cols-[auto_minmax(0,1fr)] max-md:[&_tr]:items-center max-md:[&_td]:h-auto max-md:[&_td]:empty:hidden max-md:[&_td:not(:first-child)]:col-2';

/** A copy of a set with these ids in it, or out of it. */
export function toggled(set: ReadonlySet<string>, ids: readonly string[], isOn: boolean): ReadonlySet<string> {
  return isOn ? set.union(new Set(ids)) : set.difference(new Set(ids));
}

interface SelectAllProps {
  ids: readonly string[];
  selected: ReadonlySet<string>;
  onChange: (selected: ReadonlySet<string>) => void;
}

/** The box at the head of a table, which ticks every row in view. */
export function SelectAll({ ids, selected, onChange }: SelectAllProps): ReactNode {
  const count = ids.filter((id) => selected.has(id)).length;
  return (
    <Checkbox
      aria-label="Select all"
      checked={count > 0 && (count === ids.length || 'indeterminate')}
      onChange={(isOn) => onChange(toggled(selected, ids, isOn))}
    />
  );
}

/** The first column of a table of things to tick. */
export function tickColumn(props: SelectAllProps, className = 'w-10'): Column {
  return { label: <SelectAll {...props} />, className };
}
