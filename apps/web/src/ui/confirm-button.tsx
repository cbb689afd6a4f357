import type { ReactNode } from 'react';
import { ConfirmDialog, type ConfirmDialogProps } from './confirm-dialog.tsx';
import { DialogButton, type DialogButtonProps } from './dialog-button.tsx';

interface ConfirmButtonProps extends Omit<ConfirmDialogProps, 'open' | 'onOpenChange'> {
  button: Omit<DialogButtonProps, 'children'>;
}

/** A button that asks before it acts. */
export function ConfirmButton({ button, ...dialog }: ConfirmButtonProps): ReactNode {
  return <DialogButton {...button}>{(close) => <ConfirmDialog onOpenChange={close} {...dialog} />}</DialogButton>;
}
