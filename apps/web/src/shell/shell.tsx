import { Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Rail } from './rail.tsx';

/** The frame around every signed-in screen. */
export function Shell(): ReactNode {
  return (
    <div className="flex h-full overflow-hidden">
      <Rail />
      <main className="flex min-w-0 flex-1 flex-col">
        <Outlet />
      </main>
    </div>
  );
}
