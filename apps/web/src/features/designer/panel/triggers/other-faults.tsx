import type { Path } from '@bridle/flow';
import type { ReactNode } from 'react';
import { isWithin } from '../../../flow/draft/config-paths.ts';
import { useChecked } from '../../../flow/draft/draft-context.tsx';
import { useNode } from '../use-setting.ts';

/** The problems at or inside a place, less those that are shown further in. */
export function OtherFaults({ path, shown }: { path: Path; shown: Path }): ReactNode {
  const { id } = useNode();
  const details = useChecked()
    .problems.filter((problem) => problem.node === id && isWithin(problem.path, path))
    .filter((problem) => !shown.some((key) => isWithin(problem.path, [...path, key])))
    .map(({ detail }) => detail);
  return (
    details.length > 0 && (
      <p role="alert" className="text-sm text-failed wrap-anywhere">
        {[...new Set(details)].join(' ')}
      </p>
    )
  );
}
