import type { LucideIcon } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { Button, type ButtonProps } from './button.tsx';
import { IconButton } from './icon-button.tsx';

export interface DialogButtonProps extends Omit<ButtonProps, 'children'> {
  label: string;
  /** Shown in place of the label, which becomes its tooltip. */
  iconOnly?: LucideIcon;
  /** The dialog, mounted afresh for each opening. It may be fetched on first use. */
  children: (close: () => void) => ReactNode;
}

/** A button, and the dialog that it opens. */
export function DialogButton({ label, iconOnly, children, ...props }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const button = { ...props, onClick: () => setOpen(true) };
  return (
    <>
      {iconOnly ? <IconButton icon={iconOnly} label={label} {...button} /> : <Button {...button}>{label}</Button>}
      <Suspense>{isOpen && children(() => setOpen(false))}</Suspense>
    </>
  );
}
