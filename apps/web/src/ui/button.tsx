import { clsx } from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { Slot } from 'radix-ui';
import type { ComponentProps, PropsWithChildren, ReactElement, ReactNode } from 'react';
import { useRefusal } from '../features/workspaces/use-workspace.ts';
import type { Needing } from './needs.tsx';
import { RefusedButton } from './refused-button.tsx';

const variants = {
  primary: 'border-transparent bg-primary text-on-primary not-disabled:not-aria-disabled:hover:bg-primary/85',
  secondary: 'border-border-strong bg-surface-raised shadow-node not-disabled:not-aria-disabled:hover:bg-surface-hover',
  ghost:
    'border-transparent text-text-2 not-disabled:not-aria-disabled:hover:bg-surface-hover not-disabled:not-aria-disabled:hover:text-text',
  danger: 'border-failed/30 bg-failed-bg text-failed not-disabled:not-aria-disabled:hover:border-failed',
};
const sizes = { sm: 'h-6 text-sm', md: 'h-control text-md', lg: 'h-9 text-md' };

export interface ButtonProps extends ComponentProps<'button'>, Needing {
  variant?: keyof typeof variants;
  size?: keyof typeof sizes;
  icon?: LucideIcon;
  loading?: boolean;
  /** Takes both halves of a double click or a double Enter, as zooming and showing more do. Never for a write. */
  repeatable?: boolean;
  /** Lends the look to its one child, such as a link. */
  asChild?: boolean;
}

/** A button, which a double press works once. It submits a form only with `type="submit"`. */
export function Button({
  variant = 'secondary',
  size = 'md',
  icon: Icon,
  loading,
  repeatable,
  asChild,
  needs,
  disabled,
  className,
  children,
  ...props
}: ButtonProps): ReactNode {
  const refusal = useRefusal(needs);
  const look = clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-control border font-medium whitespace-nowrap transition-colors disabled:cursor-not-allowed disabled:opacity-50',
    variants[variant],
    sizes[size],
    children ? 'px-2.5' : 'aspect-square',
    className,
  );
  if (refusal) {
    return (
      <RefusedButton refusal={refusal} type={props.type} aria-label={props['aria-label']} className={look}>
        {Icon && <Icon />}
        {asChild ? (children as ReactElement<PropsWithChildren>).props.children : children}
      </RefusedButton>
    );
  }
  const Element = asChild ? Slot.Root : 'button';
  return (
    <Element
      type={asChild ? undefined : 'button'}
      disabled={disabled || loading}
      aria-busy={loading}
      data-once={repeatable ? undefined : ''}
      className={look}
      {...props}
    >
      {loading ? <LoaderCircle className="motion-safe:animate-spin" /> : Icon && <Icon />}
      <Slot.Slottable>{children}</Slot.Slottable>
    </Element>
  );
}
