import type { Parsed } from '@bridle/api';
import type { JsonSchema } from '@bridle/flow';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { api } from '../../../../api.ts';

type Check = Parsed<'POST /api/tools/:name/check', 'response'>;

export interface SourceCheck {
  /** The answer for the source as it was a moment ago. */
  check: Check | undefined;
  /** What the model would be told of the last source that had no faults. */
  signature: { description: string; parameters: JsonSchema } | undefined;
  error: Error | null;
}

/** Stands in while a new tool has no name, which only its breaks, its version and its test runs depend on. */
export const UNNAMED = 'unnamed_tool';
const PAUSE_MILLISECONDS = 350;

/** Has the server read the source whenever typing pauses. */
export function useSourceCheck(name: string, typed: string, enabled: boolean): SourceCheck {
  const [source, setSource] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSource(typed), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data: check, error } = useQuery({
    queryKey: ['POST /api/tools/:name/check', name, source],
    queryFn: ({ signal }) =>
      api.call('POST /api/tools/:name/check', { name, body: { kind: 'python', source }, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
    enabled,
  });
  const [signature, setSignature] = useState<Check>();
  if (check?.faults.length === 0 && check !== signature) setSignature(check);
  return { check, signature, error };
}
