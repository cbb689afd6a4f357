import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '../../ui/button-link.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { DeleteCustomerDialog } from './delete-customer-dialog.tsx';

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
  return (
    <div className="flex items-center justify-end gap-1.5">
      <ButtonLink size="sm" variant="ghost" to="/runs" search={{ customer: id }} aria-label={`Runs of ${id}`}>
        Runs
      </ButtonLink>
      {children}
      <DialogButton needs="publish" size="sm" iconOnly={Trash2} label={`Delete ${id}`}>
        {(close) => <DeleteCustomerDialog id={id} isStored={isStored} onClose={close} />}
      </DialogButton>
    </div>
  );
}
