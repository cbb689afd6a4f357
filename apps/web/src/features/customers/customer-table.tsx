import type { CustomerSummary } from '@bridle/api';
import { Eye, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDayAndTime } from '../../format.ts';
import { Chip } from '../../ui/chip.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Cell, Row, Table } from '../../ui/table.tsx';
import type { Readers } from '../settings/secrets/use-vault-readers.ts';
import { CustomerActions } from './customer-actions.tsx';
import { CustomerDialog } from './customer-dialog.tsx';
import { lackingFields } from './field-changes.ts';
import { useVisibleFields } from './use-visible-fields.ts';

const idClasses = 'max-w-80 font-semibold wrap-anywhere';

function CustomerRow({ customer, needs }: { customer: CustomerSummary; needs: Readers | undefined }): ReactNode {
  const { id, fields, updatedAt } = customer;
  const visible = useVisibleFields().data;
  return (
    <Row>
      <Cell mono className={idClasses}>
        {id}
      </Cell>
      <Cell>
        <div className="flex flex-wrap gap-1">
          {fields.length === 0 && <span className="mr-1 text-sm text-text-3">None</span>}
          {fields.map((name) => (
            <Chip key={name} mono tone="customer" {...(visible?.includes(name) && { icon: Eye, title: 'Visible' })}>
              {name}
            </Chip>
          ))}
          {lackingFields(fields, needs).map((name) => (
            <Chip key={name} tone="waiting" icon={TriangleAlert} title={`Needed by ${needs?.get(name)?.join(', ')}`}>
              Lacks {name}
            </Chip>
          ))}
        </div>
      </Cell>
      <Cell className="text-sm whitespace-nowrap text-text-2 tabular-nums">{formatDayAndTime(updatedAt)}</Cell>
      <Cell>
        <CustomerActions isStored id={id}>
          <DialogButton needs="publish" size="sm" aria-label={`Edit ${id}`} label="Edit">
            {(close) => <CustomerDialog stored={customer} needs={needs} onClose={close} />}
          </DialogButton>
        </CustomerActions>
      </Cell>
    </Row>
  );
}

interface CustomerTableProps {
  customers: CustomerSummary[];
  /** An id that has runs but no stored values. */
  unstored: string | undefined;
  needs: Readers | undefined;
}

/** Customers with the names of their fields, and of those that they lack. */
export function CustomerTable({ customers, unstored, needs }: CustomerTableProps): ReactNode {
  return (
    <Table
      stacked
      aria-label="Customers"
      columns={[
        { label: 'Id', className: 'w-1/4' },
        'Fields',
        { label: 'Changed', className: 'w-36' },
        { label: <span className="sr-only">Actions</span>, className: 'w-40' },
      ]}
    >
      {unstored && (
        <Row>
          <Cell mono className={idClasses}>
            {unstored}
          </Cell>
          <Cell colSpan={2} className="text-sm text-text-3">
            Not stored, but has runs
          </Cell>
          <Cell>
            <CustomerActions id={unstored} isStored={false} />
          </Cell>
        </Row>
      )}
      {customers.map((customer) => (
        <CustomerRow key={customer.id} customer={customer} needs={needs} />
      ))}
    </Table>
  );
}
