import { createLink } from '@tanstack/react-router';
import type { ComponentProps, ReactNode } from 'react';
import { Button, type ButtonProps } from './button.tsx';

type ButtonAnchorProps = ComponentProps<'a'> & Pick<ButtonProps, 'variant' | 'size' | 'icon'>;

/** A link that looks like a button, to an address outside the app's screens, such as a download. */
export function ButtonAnchor({ variant, size, icon, ...anchor }: ButtonAnchorProps): ReactNode {
  return (
    <Button asChild variant={variant} size={size} icon={icon}>
      <a {...anchor} />
    </Button>
  );
}

/** The same, to one of the app's screens. */
export const ButtonLink = createLink(ButtonAnchor);
