import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { Button } from '../../ui/button.tsx';
import { RemoveButton } from '../../ui/remove-button.tsx';
import { toast } from '../../ui/toast.tsx';

const RUN_DATA =
  'the inputs, outputs, prompts, tool arguments and replies of all their runs. Their address, phone number and ids also go from pasted requests, pins and your tests. What you wrote into a flow or a tool stays. Runs that have not ended are cancelled first. Each run’s path, status, times, tokens and credits stay, with the customer’s id, and so does the ledger. This cannot be undone.';

/** The way to a customer's runs, and their deletion. Children go between the two. */
export function CustomerActions({
  id,
  isStored,
  children,
}: {
  id: string;
  isStored: boolean;
  children?: ReactNode;
}): ReactNode {
  async function erase(): Promise<void> {
    await api.call('DELETE /api/customers/:id', { id });
    toast(`Erased the data of ${id}`, { tone: 'succeeded' });
    await refresh('GET /api/customers', 'GET /api/runs', 'GET /api/runs/:id', 'GET /api/approvals');
  }

  return (
    <div className="flex items-center justify-end gap-1.5">
      <Button asChild size="sm" variant="ghost">
        <Link to="/runs" search={{ customer: id }} aria-label={`Runs of ${id}`}>
          Runs
        </Link>
      </Button>
      {children}
      <RemoveButton
        verb="Delete"
        name={id}
        consequence={
          isStored
            ? `This erases their stored values, and ${RUN_DATA}`
            : `No values are stored for them. This erases ${RUN_DATA}`
        }
        onConfirm={erase}
      />
    </div>
  );
}
