import type { ReactNode } from 'react';
import { refusalText } from '../refusal-text.ts';
import { Button } from './button.tsx';
import { Dialog, type DialogProps } from './dialog.tsx';
import { Notice } from './notice.tsx';

interface FormDialogProps extends Pick<DialogProps, 'title' | 'description' | 'size' | 'onSubmit' | 'children'> {
  submitLabel: string;
  /** The mutation that submitting starts. */
  action: { isPending: boolean; error: Error | null };
  onClose: () => void;
}

/** A form in a dialog, open for as long as it is mounted. It shows why its action failed. */
export function FormDialog({ submitLabel, action, onClose, children, ...props }: FormDialogProps): ReactNode {
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" loading={action.isPending}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Dialog open onOpenChange={onClose} footer={footer} {...props}>
      {children}
      {action.error && <Notice tone="failed">{refusalText(action.error)}</Notice>}
    </Dialog>
  );
}
