import { createLink } from '@tanstack/react-router';
import type { ComponentProps, ReactNode } from 'react';
import { inWorkspace } from '../workspace-address.ts';
import { Button, type ButtonProps } from './button.tsx';

type ButtonAnchorProps = ComponentProps<'a'> & Pick<ButtonProps, 'variant' | 'size' | 'icon' | 'needs'>;

/** A link that looks like a button, to an address outside the app's screens, such as a download. */
export function ButtonAnchor({ variant, size, icon, needs, href, ...anchor }: ButtonAnchorProps): ReactNode {
  return (
    <Button asChild variant={variant} size={size} icon={icon} needs={needs}>
      <a href={href?.startsWith('/api/') ? inWorkspace(href) : href} {...anchor} />
    </Button>
  );
}

/** The same, to one of the app's screens. */
export const ButtonLink = createLink(ButtonAnchor);
