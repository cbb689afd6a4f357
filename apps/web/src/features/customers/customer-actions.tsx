import { Link } from '@tanstack/react-router';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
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
  const [isAsking, setAsking] = useState(false);
  return (
    <div className="flex items-center justify-end gap-1.5">
      <Button asChild size="sm" variant="ghost">
        <Link to="/runs" search={{ customer: id }} aria-label={`Runs of ${id}`}>
          Runs
        </Link>
      </Button>
      {children}
      <IconButton size="sm" icon={Trash2} label={`Delete ${id}`} onClick={() => setAsking(true)} />
      {isAsking && <DeleteCustomerDialog id={id} isStored={isStored} onClose={() => setAsking(false)} />}
    </div>
  );
}
