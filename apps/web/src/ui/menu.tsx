import { clsx } from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { useRefusal } from '../features/workspaces/use-workspace.ts';
import { Kbd } from './kbd.tsx';
import type { Needing } from './needs.tsx';

interface MenuProps extends Pick<Radix.DropdownMenuContentProps, 'side' | 'align' | 'children'> {
  trigger: ReactElement;
}

/** A list of actions under a button. */
export function Menu({ trigger, align = 'end', ...props }: MenuProps): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onClick={(event) => event.stopPropagation()}
          className="floating max-h-(--radix-dropdown-menu-content-available-height) max-w-[calc(100vw-1rem)] min-w-44 overflow-auto p-1"
          {...props}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps extends Pick<Radix.DropdownMenuItemProps, 'onSelect' | 'disabled' | 'children'>, Needing {
  icon?: LucideIcon;
  shortcut?: string;
  danger?: boolean;
  /** Makes the item one of several choices. */
  checked?: boolean;
}

/** One action of a Menu. It is left out for a role that lacks what it `needs`. */
export function MenuItem({
  icon: Icon,
  shortcut,
  danger,
  checked,
  needs,
  children,
  ...props
}: MenuItemProps): ReactNode {
  if (useRefusal(needs)) return null;
  return (
    <Radix.Item
      role={checked === undefined ? 'menuitem' : 'menuitemradio'}
      aria-checked={checked}
      className={clsx('menu-item', danger && 'text-failed')}
      {...props}
    >
      {Icon && <Icon />}
      <span className="flex-1">{children}</span>
      {shortcut && <Kbd>{shortcut}</Kbd>}
      {checked && <Check />}
    </Radix.Item>
  );
}

/** One of several places that a Menu leads to, by loading a page. */
export function MenuLink({
  href,
  checked,
  children,
}: {
  href: string;
  checked: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Radix.Item asChild role="menuitemradio" aria-checked={checked} className="menu-item">
      <a href={href}>
        {children}
        <Check className={checked ? undefined : 'invisible'} />
      </a>
    </Radix.Item>
  );
}

/** A heading within a Menu. */
export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Label className="px-2 py-1 text-sm text-text-3">{children}</Radix.Label>;
}

/** A rule between groups of a Menu. */
export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 border-t" />;
}
