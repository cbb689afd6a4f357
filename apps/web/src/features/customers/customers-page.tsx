import { Plus, UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Card } from '../../ui/card.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { SearchInput } from '../../ui/input.tsx';
import { NextPageButton } from '../../ui/next-page-button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useVaultReaders } from '../settings/secrets/use-vault-readers.ts';
import { CustomerDialog } from './customer-dialog.tsx';
import { CustomerTable } from './customer-table.tsx';
import { useCustomers } from './use-customers.ts';
import { useUnstoredId } from './use-unstored-id.ts';
import { VisibleFieldsCard } from './visible-fields-card.tsx';

/** The context vault: who is in it, and with which fields. */
export function CustomersPage(): ReactNode {
  const [search, setSearch] = useState('');
  const customers = useCustomers(search);
  const unstored = useUnstoredId(search.trim());
  const { data: needs, error } = useVaultReaders('customerFields');
  const addButton = (
    <DialogButton needs="publish" variant="primary" icon={Plus} label="Add customer">
      {(close) => <CustomerDialog needs={needs} onClose={close} />}
    </DialogButton>
  );
  return (
    <Page title="Customers" actions={addButton}>
      <div className="flex flex-wrap items-end justify-between gap-4">
        <p className="max-w-2xl text-text-2">
          Customer context is what your tools need to know about the person a run is for, such as an email address. The
          model cannot supply it, and reads only the fields that you make visible. A caller names the customer by
          sending their id in the <code className="font-mono text-sm whitespace-nowrap text-text">Bridle-Customer</code>{' '}
          header.
        </p>
        <SearchInput
          type="search"
          className="w-64"
          label="Search customers"
          placeholder="Search by id"
          maxLength={255}
          value={search}
          onText={setSearch}
        />
      </div>
      {error && <Notice tone="failed">The fields that tools need could not be read: {error.message}</Notice>}
      <VisibleFieldsCard listed={customers.data?.flatMap(({ fields }) => fields) ?? []} />
      <Card>
        <QueryBoundary query={customers}>
          {(items) =>
            items.length > 0 || unstored ? (
              <CustomerTable customers={items} unstored={unstored} needs={needs} />
            ) : (
              <EmptyState icon={UserRound} title={search.trim() ? 'No customer matches' : 'No customers yet'}>
                {search.trim()
                  ? 'No stored id holds this text, and no run has it as its customer.'
                  : 'Add one here, or from your own system with PUT /api/customers/ID.'}
              </EmptyState>
            )
          }
        </QueryBoundary>
        {customers.hasNextPage && (
          <div className="flex justify-center border-t p-2">
            <NextPageButton pages={customers} loading={customers.isFetchingNextPage}>
              Show more
            </NextPageButton>
          </div>
        )}
        {customers.isFetchNextPageError && <Notice tone="failed">{customers.error.message}</Notice>}
      </Card>
      <p className="text-sm text-text-3">
        To erase the runs of a customer who is not stored here, search for their whole id.
      </p>
    </Page>
  );
}
