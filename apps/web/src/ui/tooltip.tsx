import { Tooltip as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Kbd } from './kbd.tsx';

interface TooltipProps extends Pick<Radix.TooltipProps, 'open' | 'onOpenChange'> {
  content: ReactNode;
  shortcut?: string;

  children: ReactElement;
}

/** A hint on hover or keyboard focus. Without content, none is shown. */
export function Tooltip({ content, shortcut, children, ...props }: TooltipProps): ReactNode {
  return (
    <Radix.Root {...props}>
      <Radix.Trigger
        asChild
        onFocus={(event) => {
          // Focus handed back by a menu after a click is no request for a hint.
          if (!event.currentTarget.matches(':focus-visible')) event.preventDefault();
        }}
      >
        {children}
      </Radix.Trigger>
      {content && (
        <Radix.Portal>
          <Radix.Content
            sideOffset={6}
            collisionPadding={8}
            className="z-60 flex max-w-72 items-center gap-2 rounded-control bg-primary px-2 py-1 text-sm text-on-primary"
          >
            {content}
            {shortcut && <Kbd>{shortcut}</Kbd>}
          </Radix.Content>
        </Radix.Portal>
      )}
    </Radix.Root>
  );
}
