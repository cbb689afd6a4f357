import type { JsonObject } from '@bridle/flow';
import type { ReactNode } from 'react';
import { useApi } from '../../../use-api.ts';
import { ValuePart } from '../detail/part.tsx';

/** The variables as a run read them. Those of a replay are `recorded`. */
export function VariablesPart({ id, recorded }: { id: string; recorded: JsonObject | undefined }): ReactNode {
  const { data } = useApi('GET /api/runs/:id/dependencies', { id }, { staleTime: Number.POSITIVE_INFINITY });
  if (!data?.variables) return null;
  const values = Object.entries(data.variables).map(([name, value]) => [
    name,
    recorded && Object.hasOwn(recorded, name) ? recorded[name] : value,
  ]);
  const hint = recorded ? 'as the recorded run read them' : 'as they were when it began';
  return <ValuePart title="Variables" hint={hint} value={Object.fromEntries(values)} />;
}
