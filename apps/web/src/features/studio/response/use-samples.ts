import type { ToolSample } from '@bridle/api';
import { useSearch } from '@tanstack/react-router';
import { useState } from 'react';
import { useApi } from '../../../use-api.ts';

/** A reply to shape by. One that was pasted has no run. */
export type Sample = Pick<ToolSample, 'body'> & Partial<ToolSample>;

export interface Samples {
  chosen: Sample | undefined;
  fromRuns: ToolSample[];
  /** Why the sample that was asked for is not there. */
  fault: string | undefined;
  choose(sample: Sample): void;
  /** Takes a test call's reply, unless it is an error and there is a sample already. */
  offer(sample: Sample): void;
}

const isGood = ({ status = 200 }: Sample): boolean => status < 300;

/** The replies that a tool has had, and the one in use: that of `?run=`, or else the latest good one. */
export function useSamples(name: string): Samples {
  const { run } = useSearch({ strict: false });
  const [picked, choose] = useState<Sample>();
  const { data, error, refetch } = useApi(
    'GET /api/tools/:name/samples',
    { name, query: { run } },
    { gcTime: 0, refetchOnWindowFocus: false },
  );
  const fromRuns = data?.items ?? [];
  const asked = fromRuns.find((sample) => sample.run === run);
  const chosen = picked ?? asked ?? fromRuns.find(isGood) ?? fromRuns[0];
  const isMissing = data && run && !asked && !picked;
  return {
    chosen,
    fromRuns,
    fault: isMissing ? `The run ${run} holds no reply to this tool.` : error?.message,
    choose,
    offer(sample) {
      choose(isGood(sample) || !chosen ? sample : chosen);
      void refetch();
    },
  };
}
