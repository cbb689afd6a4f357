import type { StoredToolVersion } from '@bridle/api';
import type { ReactNode } from 'react';
import { Notice } from '../../../../ui/notice.tsx';
import type { PythonDraft } from './use-python-draft.ts';

/** Says that a version was saved elsewhere since these edits began, which stops them from being saved. */
export function ConflictNotice({ latest, draft }: { latest?: StoredToolVersion; draft: PythonDraft }): ReactNode {
  if (!latest || latest.version <= draft.base || latest.definition.kind !== 'python') return null;
  const { version, definition } = latest;
  return (
    <Notice tone="waiting">
      v{version} was saved elsewhere while you were editing. Compare it under Versions, and then{' '}
      <button type="button" className="link" onClick={() => draft.rebase(version, definition)}>
        carry on from v{version}
      </button>{' '}
      with what is in the editor.
    </Notice>
  );
}
