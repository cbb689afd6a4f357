import { ApiError } from '@bridle/sdk';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { ButtonLink } from '../../ui/button-link.tsx';
import { AuthFrame } from './auth-frame.tsx';

interface RefusedLinkProps {
  error: Error;
  onRetry: () => unknown;
  /** What to do about a link that is wrong. */
  footer?: ReactNode;
}

/** Takes a form's place when its link is wrong, or could not be checked. */
export function RefusedLink({ error, onRetry, footer }: RefusedLinkProps): ReactNode {
  if (!(error instanceof ApiError && [403, 409, 422].includes(error.status))) {
    return (
      <AuthFrame title="This link could not be checked" description={error.message}>
        <Button size="lg" onClick={() => onRetry()}>
          Try again
        </Button>
      </AuthFrame>
    );
  }
  return (
    <AuthFrame title="This link does not work" description={error.message} footer={footer}>
      <ButtonLink size="lg" to="/sign-in">
        Go to sign-in
      </ButtonLink>
    </AuthFrame>
  );
}
