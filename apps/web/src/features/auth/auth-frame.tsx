import type { ReactNode } from 'react';
import { Logo } from '../../shell/logo.tsx';

interface AuthFrameProps {
  title: string;
  description: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** The centred card of the screens that come before a session. */
export function AuthFrame({ title, description, footer, children }: AuthFrameProps): ReactNode {
  return (
    <main className="flex h-full flex-col items-center overflow-auto px-4 pt-[16vh] pb-8">
      <title>{`${title} · Bridle`}</title>
      <div className="flex w-full max-w-90 flex-col items-center gap-1 text-center">
        <Logo size={40} />
        <h1 className="mt-3 text-xl font-semibold">{title}</h1>
        <p className="text-text-3">{description}</p>
      </div>
      <div className="mt-5 grid w-full max-w-90 gap-3 rounded-card border bg-surface p-5 shadow-node">{children}</div>
      {footer && <p className="mt-4 max-w-90 text-center text-sm text-text-3">{footer}</p>}
    </main>
  );
}
