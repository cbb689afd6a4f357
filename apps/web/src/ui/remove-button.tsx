import type { RouteName } from '@bridle/api';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { refresh } from '../shell/refresh.ts';
import { ConfirmButton } from './confirm-button.tsx';
import type { Needing } from './needs.tsx';

interface RemoveButtonProps extends Needing {
  verb?: string;
  name: string;
  /** What stops working. */
  consequence: string;
  onConfirm: () => Promise<unknown>;
  /** The route that lists it, which is then asked again. */
  listedBy?: RouteName;
}

/** A bin that asks before it removes something. */
export function RemoveButton({
  verb = 'Remove',
  name,
  consequence,
  onConfirm,
  listedBy,
  needs,
}: RemoveButtonProps): ReactNode {
  return (
    <ConfirmButton
      button={{ size: 'sm', iconOnly: Trash2, label: `${verb} ${name}`, needs }}
      danger
      title={`${verb} ${name}?`}
      description={consequence}
      confirmLabel={verb}
      onConfirm={() => onConfirm().then(() => listedBy && refresh(listedBy))}
    />
  );
}
