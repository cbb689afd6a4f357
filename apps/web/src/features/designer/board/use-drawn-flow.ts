import type { FlowFile } from '@bridle/flow';
import { type RefObject, useLayoutEffect, useRef } from 'react';
import { useChecked } from '../../flow/draft/draft-context.tsx';

/** The flow that the canvas shows, which trails the draft. It is a ref, so that handlers need not change with it. */
export function useDrawnFlow(): RefObject<FlowFile> {
  const { flow } = useChecked();
  const drawn = useRef(flow);
  useLayoutEffect(() => {
    drawn.current = flow;
  }, [flow]);
  return drawn;
}
