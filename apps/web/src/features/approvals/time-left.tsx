import type { ReactNode } from 'react';
import { formatDuration } from '../../format.ts';
import { useNow } from '../runs/use-now.ts';

/** How long a question can still be answered, counting down. */
export function TimeLeft({ expiresAt }: { expiresAt: string | number | null }): ReactNode {
  const now = useNow(expiresAt ? 1000 : false);
  if (!expiresAt) return 'No limit';
  const left = new Date(expiresAt).getTime() - now;
  return left > 0 ? formatDuration(left) : 'Expired';
}
