import type { FlowFile } from '@bridle/flow';
import { listenersOf } from '@bridle/scan/listeners';
import { type ReactNode, useMemo } from 'react';
import { Notice } from '../../ui/notice.tsx';

/** Warns when a flow has agents, and none of them would be told of a conversation's earlier messages. */
export function ListenerNotice({ flow }: { flow: FlowFile }): ReactNode {
  const isForgetful = useMemo(
    () =>
      flow.nodes.some(({ kind }) => kind === 'agent' || kind === 'flow') &&
      listenersOf(flow, () => undefined).size === 0,
    [flow],
  );
  if (!isForgetful) return null;
  return (
    <Notice tone="waiting">
      No agent here is told of earlier messages, so each one starts afresh. Turn on an agent’s memory, or have one that
      is outside any loop read <code>input.message</code>.
    </Notice>
  );
}
