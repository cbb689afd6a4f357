import type { CustomerTest } from '@bridle/api';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { plural } from '../../format.ts';
import { refresh } from '../../shell/refresh.ts';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { toast } from '../../ui/toast.tsx';
import { useApi } from '../../use-api.ts';
import { forgetTestsFor } from '../flow/test-memory.ts';

const RUN_DATA =
  'their conversations and notes, and the inputs, outputs, prompts, tool arguments and replies of all their runs. Their address, phone number and ids also go from pasted requests, pins and other tests. What you wrote into a flow or a tool stays. Runs that have not ended are cancelled first. Each run’s path, status, times, tokens and credits stay, with the customer’s id, and so does the ledger. This cannot be undone.';

function DeletedTests({ tests }: { tests: CustomerTest[] }): ReactNode {
  if (tests.length === 0) return <p className="text-text-2">No test case was recorded for them.</p>;
  return (
    <>
      <Notice tone="waiting">
        This also deletes {plural(tests.length, 'test case that was', 'test cases that were')} recorded for them.
      </Notice>
      <ul aria-label="Test cases that are deleted" className="grid gap-1 wrap-anywhere">
        {tests.map(({ id, name, flowName }) => (
          <li key={id}>
            <span className="font-medium">{name}</span> <span className="text-text-3">in {flowName}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

interface DeleteCustomerDialogProps {
  id: string;
  isStored: boolean;
  onClose: () => void;
}

/** Says what goes with a customer, and deletes nothing until it has. */
export function DeleteCustomerDialog({ id, isStored, onClose }: DeleteCustomerDialogProps): ReactNode {
  const tests = useApi('GET /api/customers/:id/tests', { id }, { gcTime: 0 });

  async function erase(): Promise<void> {
    await api.call('DELETE /api/customers/:id', { id });
    forgetTestsFor(id);
    toast(`Erased the data of ${id}`);
    await refresh('GET /api/customers', 'GET /api/runs', 'GET /api/runs/:id', 'GET /api/approvals');
  }

  return (
    <ConfirmDialog
      danger
      onOpenChange={onClose}
      title={`Delete ${id}?`}
      description={
        isStored
          ? `This erases their stored values, ${RUN_DATA}`
          : `No values are stored for them. This erases ${RUN_DATA}`
      }
      confirmLabel="Delete"
      disabled={!tests.data}
      onConfirm={erase}
    >
      <QueryBoundary query={tests}>{({ items }) => <DeletedTests tests={items} />}</QueryBoundary>
    </ConfirmDialog>
  );
}
