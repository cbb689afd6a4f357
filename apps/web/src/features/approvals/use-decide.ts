import type { Decision } from '@bridle/flow';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';

/** Records a person's answer to a question, with their reason. */
export function useDecide(
  id: string,
  reason: string,
  onDecided?: (decision: Decision) => void,
): UseMutationResult<unknown, Error, Decision> {
  return useMutation({
    mutationFn: (decision: Decision) =>
      api.call('POST /api/approvals/:id', { id, body: { decision, reason: reason.trim() || undefined } }),
    onSettled: () => refresh('GET /api/approvals', 'GET /api/runs/:id'),
    onSuccess: (_, decision) => onDecided?.(decision),
  });
}
