import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ConfirmDialog } from './confirm-dialog.tsx';
import { IconButton } from './icon-button.tsx';

interface RemoveButtonProps {
  verb?: string;
  name: string;
  /** What stops working. */
  consequence: string;
  onConfirm: () => Promise<void>;
}

/** A bin that asks before it removes something. */
export function RemoveButton({ verb = 'Remove', name, consequence, onConfirm }: RemoveButtonProps): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <IconButton size="sm" icon={Trash2} label={`${verb} ${name}`} onClick={() => setAsking(true)} />
      <ConfirmDialog
        danger
        open={asking}
        onOpenChange={setAsking}
        title={`${verb} ${name}?`}
        description={consequence}
        confirmLabel={verb}
        onConfirm={onConfirm}
      />
    </>
  );
}
