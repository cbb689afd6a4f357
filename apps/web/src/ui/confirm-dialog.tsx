import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Dialog, type DialogProps } from './dialog.tsx';
import type { Needing } from './needs.tsx';
import { Notice } from './notice.tsx';

export interface ConfirmDialogProps extends Omit<DialogProps, 'footer' | 'action' | 'onSubmit'>, Needing {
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
  needs,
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

  const confirm = (): void => action.mutate(undefined, { onSuccess: close });
  const variant = danger ? 'danger' : 'primary';
  const button = {
    label: confirmLabel,
    variant,
    disabled,
    needs,
    loading: action.isPending,
    onClick: confirm,
  } as const;
  return (
    <Dialog size="sm" onOpenChange={close} action={button} {...props}>
      {children}
      {action.error && <Notice tone="failed">{action.error.message}</Notice>}
    </Dialog>
  );
}
