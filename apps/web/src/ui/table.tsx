import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/**
 * A full-width table that scrolls sideways when it must. On a phone, a `stacked` one has no columns: a row's first cell
 * takes a line, the others wrap below it, and a cell's `data-label` stands in for its column's head.
 */
export function Table({ stacked, className, ...props }: ComponentProps<'table'> & { stacked?: boolean }): ReactNode {
  return (
    <div className="relative overflow-x-auto">
      <table className={clsx('w-full text-left', stacked && 'stacked', className)} {...props} />
    </div>
  );
}

/** The one row of column heads. */
export function TableHead({ children }: { children: ReactNode }): ReactNode {
  return (
    <thead>
      <tr className="border-b bg-surface-sunken">{children}</tr>
    </thead>
  );
}

/** A column head. */
export function HeadCell({ numeric, className, ...props }: ComponentProps<'th'> & { numeric?: boolean }): ReactNode {
  return (
    <th
      scope="col"
      className={clsx(
        'h-7 px-2 text-xs font-medium whitespace-nowrap text-text-3 first:pl-4 last:pr-4',
        numeric && 'text-right',
        className,
      )}
      {...props}
    />
  );
}

/** A row of the table's body. */
export function Row({ selected, className, ...props }: ComponentProps<'tr'> & { selected?: boolean }): ReactNode {
  return (
    <tr
      className={clsx('relative not-last:border-b', selected ? 'bg-accent-bg' : 'hover:bg-surface-sunken', className)}
      {...props}
    />
  );
}

/** A cell. Numbers align right, in tabular figures. */
export function Cell({
  numeric,
  mono,
  className,
  ...props
}: ComponentProps<'td'> & { numeric?: boolean; mono?: boolean }): ReactNode {
  return (
    <td
      className={clsx(
        'h-9 px-2 py-1 first:pl-4 last:pr-4',
        numeric && 'text-right tabular-nums',
        mono && 'font-mono text-sm',
        className,
      )}
      {...props}
    />
  );
}
