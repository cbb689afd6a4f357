import type { FlowFile, ToolCatalog } from '@bridle/flow';
import { scanFlow } from '@bridle/scan';
import { useEffect, useMemo, useRef } from 'react';
import { useApi } from '../../use-api.ts';
import { useChecked, useDraft, useDraftState } from '../flow/draft/draft-context.tsx';
import { useVariableValues } from '../settings/variables/use-variables.ts';
import { useCatalog } from '../tools/use-tools.ts';
import type { JudgedFinding } from './judged-finding.ts';
import { useCalledFlows } from './use-called-flows.ts';

/** The scan waits for a pause in typing. */
const PAUSE_MILLISECONDS = 250;

type Scanned = { flow: FlowFile; tools: ToolCatalog; called: object; accepted: object | undefined };

/** Whether nothing has changed but how the flow looks, as after a drag. */
function isSame(before: Scanned, now: Scanned): boolean {
  const { nodes, edges } = before.flow;
  const hasSameNodes = now.flow.nodes.every(({ id, config, parent }, index) => {
    const node = nodes[index];
    return node?.id === id && node.config === config && node.parent === parent;
  });
  const hasSameEdges =
    edges.length === now.flow.edges.length && edges.every((edge, index) => edge === now.flow.edges[index]);
  const isSameAround = before.tools === now.tools && before.called === now.called && before.accepted === now.accepted;
  return nodes.length === now.flow.nodes.length && hasSameNodes && hasSameEdges && isSameAround;
}

/** Scans the draft as it is edited, into its `findings`. They are undefined until the first scan. */
export function useScan(): JudgedFinding[] | undefined {
  const { slug, store } = useDraft();
  const { flow, graph, plans } = useChecked();
  const called = useCalledFlows(flow);
  const nodes = useMemo(() => [flow, ...Object.values(called ?? {})].flatMap((file) => file.nodes), [flow, called]);
  const { tools, isComplete } = useCatalog({ nodes });
  const variables = useVariableValues();
  const { data: accepted, isPending } = useApi('GET /api/flows/:slug/acceptances', { slug });

  /** What the findings on show are of. Unset while a scan is due. */
  const last = useRef<Scanned>(undefined);
  useEffect(() => {
    if (!called || !isComplete || isPending) return;
    const now = { flow, tools, called, accepted };
    if (last.current && isSame(last.current, now)) return;
    last.current = undefined;
    const scan = (): void => {
      last.current = now;
      const acceptances = new Map(accepted?.items.map((acceptance) => [acceptance.fingerprint, acceptance]));
      const flows = (name: string): FlowFile | undefined => (Object.hasOwn(called, name) ? called[name] : undefined);
      const findings = scanFlow({ graph, plans }, { tools, flows, variables });
      store.setState({
        findings: findings.map((found) => ({ ...found, acceptance: acceptances.get(found.fingerprint) })),
      });
    };
    const timer = setTimeout(scan, store.getState().findings ? PAUSE_MILLISECONDS : 0);
    return () => clearTimeout(timer);
  }, [store, flow, graph, plans, tools, variables, isComplete, called, accepted, isPending]);
  return useDraftState((state) => state.findings);
}
