import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './button.tsx';

/** Adds an item to the list above it. */
export function AddButton({ className = '', ...props }: ButtonProps): ReactNode {
  return <Button repeatable size="sm" icon={Plus} className={`justify-self-start ${className}`} {...props} />;
}
