import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '../ui/button-link.tsx';
import { EmptyState } from '../ui/empty-state.tsx';

/** Shown for an address that names no screen. */
export function NotFoundPage(): ReactNode {
  return (
    <div className="flex h-full">
      <title>Page not found · Bridle</title>
      <EmptyState icon={SearchX} title="Page not found" action={<ButtonLink to="/flows">Go to flows</ButtonLink>}>
        The address may be mistyped, or what it named was deleted.
      </EmptyState>
    </div>
  );
}
