import type { Sent } from '@bridle/api';
import type { TableColumn } from '@bridle/flow/tables';
import type { ReactNode } from 'react';
import { Field } from '../../ui/field.tsx';
import { Select } from '../../ui/select.tsx';

export type Spelling = Pick<Sent<'POST /api/tables/:name/imports', 'body'>, 'decimalMark' | 'dateOrder'>;

interface SpellingFieldsProps {
  columns: readonly TableColumn[];
  value: Spelling;
  onChange(value: Spelling): void;
}

/** How a CSV file writes its numbers and dates, which differs by country. */
export function SpellingFields({ columns, value, onChange }: SpellingFieldsProps): ReactNode {
  const has = (type: TableColumn['type']): boolean => columns.some((column) => column.type === type);
  return (
    <div className="grid grid-cols-2 gap-3 empty:hidden">
      {has('number') && (
        <Field label="The file writes numbers as">
          <Select
            value={value.decimalMark ?? ''}
            options={{ '': '1200.50', '.': '1,200.50', ',': '1.200,50 or 1200,50' }}
            onChange={(mark) => onChange({ ...value, decimalMark: mark || undefined })}
          />
        </Field>
      )}
      {has('time') && (
        <Field label="The file writes dates as">
          <Select
            value={value.dateOrder ?? ''}
            options={{ '': '2027-01-31', 'day-first': '31/01/2027 or 31.01.2027', 'month-first': '01/31/2027' }}
            onChange={(order) => onChange({ ...value, dateOrder: order || undefined })}
          />
        </Field>
      )}
    </div>
  );
}
