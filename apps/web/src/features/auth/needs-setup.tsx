import type { ReactNode } from 'react';
import { CodeBlock } from '../../ui/code-block.tsx';
import { AuthFrame } from './auth-frame.tsx';

/** Shown while the server has no account, to a visitor who lacks the one-time link. */
export function NeedsSetup(): ReactNode {
  return (
    <AuthFrame
      title="Open the set-up link"
      description="This server has no account yet."
      footer="Lost the link? Restart the server, and it prints one again."
    >
      <p className="text-text-2">
        Bridle printed a one-time link in the terminal where it was started. Open that link to create the first account.
        It looks like this:
      </p>
      <CodeBlock code={`${location.origin}/setup#…`} copy={false} />
    </AuthFrame>
  );
}
