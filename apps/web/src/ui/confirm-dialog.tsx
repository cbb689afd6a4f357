import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Dialog, type DialogProps } from './dialog.tsx';
import { Notice } from './notice.tsx';

export interface ConfirmDialogProps extends Omit<DialogProps, 'footer' | 'onSubmit'> {
  confirmLabel: string;
  danger?: boolean;
  /** Holds the action back. */
  disabled?: boolean;
  onConfirm: () => unknown;
}

/** Asks before acting. It waits for `onConfirm`, then closes or shows why it failed. */
export function ConfirmDialog({
  confirmLabel,
  danger,
  disabled,
  onConfirm,
  onOpenChange,
  children,
  ...props
}: ConfirmDialogProps): ReactNode {
  const action = useMutation({ mutationFn: async () => onConfirm() });

  function close(): void {
    action.reset();
    onOpenChange(false);
  }

  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button
        variant={danger ? 'danger' : 'primary'}
        disabled={disabled}
        loading={action.isPending}
        onClick={() => action.mutate(undefined, { onSuccess: close })}
      >
        {confirmLabel}
      </Button>
    </>
  );
  return (
    <Dialog size="sm" onOpenChange={close} footer={footer} {...props}>
      {children}
      {action.error && <Notice tone="failed">{action.error.message}</Notice>}
    </Dialog>
  );
}
