import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './button.tsx';
import { Tooltip } from './tooltip.tsx';

interface IconButtonProps extends Omit<ButtonProps, 'children' | 'asChild'> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
}

/** A square button whose label is its tooltip and its accessible name. One with nothing to wait for is repeatable. */
export function IconButton({ label, shortcut, ...props }: IconButtonProps): ReactNode {
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <Button variant="ghost" aria-label={label} repeatable={props.loading === undefined} {...props} />
    </Tooltip>
  );
}
