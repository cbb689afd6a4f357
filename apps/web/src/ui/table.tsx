import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** A column's head: its label, or that with the cell's attributes. */
export type Column = string | (ComponentProps<'th'> & { label?: ReactNode; numeric?: boolean });

interface TableProps extends ComponentProps<'table'> {
  columns: readonly Column[];
  stacked?: boolean;
}

/**
 * A full-width table that scrolls sideways when it must. On a phone, a `stacked` one has no columns: a row's first cell
 * takes a line, the others wrap below it, and a cell's `data-label` stands in for its column's head.
 */
export function Table({ columns, stacked, className, children, ...props }: TableProps): ReactNode {
  return (
    <div className="relative overflow-x-auto">
      <table className={clsx('w-full text-left', stacked && 'stacked', className)} {...props}>
        <TableHead columns={columns} />
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** The one row of column heads. */
export function TableHead({ columns }: Pick<TableProps, 'columns'>): ReactNode {
  const heads = columns.map((column) => (typeof column === 'string' ? { label: column } : column));
  return (
    <thead>
      <tr className="border-b bg-surface-sunken">
        {heads.map(({ label, numeric, className, ...props }, index) => (
          <th
            key={index}
            scope="col"
            className={clsx(
              'h-7 px-2 text-xs font-medium whitespace-nowrap text-text-3 first:pl-4 last:pr-4',
              numeric && 'text-right',
              className,
            )}
            {...props}
          >
            {label}
          </th>
        ))}
      </tr>
    </thead>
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
