import type { StoredToolVersion } from '@bridle/api';
import type { PythonTool } from '@bridle/flow';
import type { ReactNode } from 'react';
import { formatDayAndTime } from '../../../../format.ts';
import { Chip } from '../../../../ui/chip.tsx';
import { CodeBlock } from '../../../../ui/code-block.tsx';
import { ConfirmDialog } from '../../../../ui/confirm-dialog.tsx';
import { DialogButton } from '../../../../ui/dialog-button.tsx';
import { Notice } from '../../../../ui/notice.tsx';
import { VersionChanges } from '../../version-changes.tsx';
import type { PythonDraft } from './use-python-draft.ts';

interface VersionDialogProps {
  version: number;
  tool: PythonTool;
  draft: PythonDraft;
  onClose: () => void;
}

function VersionDialog({ version, tool, draft, onClose }: VersionDialogProps): ReactNode {
  return (
    <ConfirmDialog
      size="lg"
      onOpenChange={onClose}
      title={`Version ${version}`}
      description="Restoring puts it in the editor. Save to make it the latest."
      confirmLabel="Restore"
      needs="edit"
      onConfirm={() => draft.load(tool)}
    >
      {draft.isChanged && <Notice tone="waiting">Restoring replaces your unsaved changes.</Notice>}
      <CodeBlock code={tool.source} className="max-h-72" />
      <h3 className="font-semibold">What restoring changes</h3>
      <VersionChanges before={{ ...tool, ...draft.written }} after={tool} />
    </ConfirmDialog>
  );
}

/** A Python tool's versions, each to view and to restore. */
export function VersionHistory({ versions, draft }: { versions: StoredToolVersion[]; draft: PythonDraft }): ReactNode {
  if (versions.length === 0) return <p className="text-sm text-text-3">Each save is a version that a node can pin.</p>;
  return (
    <ul aria-label="Versions" className="divide-y">
      {versions.map((stored, index) => (
        <li key={stored.version} className="flex items-center gap-3 py-1.5 text-sm text-text-2">
          <b className="w-8 font-semibold text-text">v{stored.version}</b>
          {formatDayAndTime(stored.createdAt)} · {stored.by}
          {index === 0 && <Chip tone="succeeded">Latest</Chip>}
          <DialogButton size="sm" className="ml-auto" aria-label={`View v${stored.version}`} label="View">
            {(close) =>
              stored.definition.kind === 'python' && (
                <VersionDialog version={stored.version} tool={stored.definition} draft={draft} onClose={close} />
              )
            }
          </DialogButton>
        </li>
      ))}
    </ul>
  );
}
