import type { Approval } from '@bridle/flow/api';
import type { ReactNode } from 'react';
import { formatDuration } from '../../format.ts';
import { useNow } from '../runs/use-now.ts';

/** How long a question can still be answered, counting down. */
export function TimeLeft({ approval: { expiresAt } }: { approval: Approval }): ReactNode {
  const now = useNow(expiresAt ? 1000 : false);
  if (!expiresAt) return 'No limit';
  const left = Date.parse(expiresAt) - now;
  return left > 0 ? formatDuration(left) : 'Expired';
}
