import type { Variable } from '@bridle/api';
import type { VariableValues } from '@bridle/flow';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../../use-api.ts';

/** The workspace's variables. */
export function useVariables(): UseQueryResult<Variable[]> {
  return useApi('GET /api/variables', {}, { select: ({ items }) => items });
}

const byName = ({ items }: { items: Variable[] }): VariableValues =>
  Object.fromEntries(items.map(({ name, value }) => [name, value]));

/** Their values, once those are known. */
export function useVariableValues(): VariableValues | undefined {
  return useApi('GET /api/variables', {}, { select: byName }).data;
}
