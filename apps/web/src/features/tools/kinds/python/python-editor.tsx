import type { ToolDetail } from '@bridle/api';
import { specOfVersion } from '@bridle/flow';
import { Link, useBlocker, useNavigate } from '@tanstack/react-router';
import { type ReactNode, Suspense, useMemo, useState } from 'react';
import { Chip } from '../../../../ui/chip.tsx';
import { ConfirmDialog } from '../../../../ui/confirm-dialog.tsx';
import { lazyPart } from '../../../../ui/lazy-part.tsx';
import { Loading } from '../../../../ui/loading.tsx';
import { Restricted } from '../../../../ui/needs.tsx';
import { Notice } from '../../../../ui/notice.tsx';
import { Page } from '../../../../ui/page.tsx';
import { useRefusal } from '../../../workspaces/use-workspace.ts';
import { RenameToolButton } from '../../rename-tool-button.tsx';
import { TestPanel } from '../../test-panel.tsx';
import { BrokenFlows } from './broken-flows.tsx';
import type { LineFault } from './code-editor.tsx';
import { ConflictNotice } from './conflict-notice.tsx';
import { DeleteButton } from './delete-button.tsx';
import { SaveButton } from './save-button.tsx';
import { SettingsBar } from './settings-bar.tsx';
import { ToolFactsTabs } from './tool-facts-tabs.tsx';
import { usePythonDraft } from './use-python-draft.ts';
import { UNNAMED, useSourceCheck } from './use-source-check.ts';

const CodeEditor = lazyPart(() => import('./code-editor.tsx'), 'CodeEditor');

function LeaveGuard({ isChanged }: { isChanged: boolean }): ReactNode {
  const blocker = useBlocker({ withResolver: true, shouldBlockFn: () => true, disabled: !isChanged });
  return (
    <ConfirmDialog
      open={blocker.status === 'blocked'}
      onOpenChange={() => blocker.reset?.()}
      title="Leave without saving?"
      description="Your changes to this tool will be lost."
      confirmLabel="Leave"
      danger
      onConfirm={() => blocker.proceed?.()}
    />
  );
}

/** Writes, checks, tests and saves a Python tool: this one, or else a new one. */
export function PythonEditor({ tool }: { tool?: ToolDetail }): ReactNode {
  const draft = usePythonDraft(tool);
  const navigate = useNavigate();
  const name = draft.nameFault ? UNNAMED : draft.name;
  const isReadOnly = useRefusal('edit') !== undefined;
  const { check, error, ...checked } = useSourceCheck(name, draft.source, !isReadOnly);
  const stored = tool?.latest?.definition;
  const signature = isReadOnly && stored?.kind === 'python' ? stored : checked.signature;
  const [raised, setRaised] = useState<LineFault & { source: string }>();
  const standing = raised?.source === draft.source ? raised : undefined;
  const faults = useMemo(() => [...(check?.faults ?? []), ...(standing ? [standing] : [])], [check, standing]);
  const definition = { ...draft.written, description: '', parameters: {}, ...signature };
  const spec = specOfVersion({ name, version: null, definition });
  return (
    <Page
      layout="full"
      title={tool?.name ?? 'New Python tool'}
      breadcrumb={<Link to="/tools">Tools</Link>}
      meta={
        <>
          {tool && !draft.isChanged && (
            <RenameToolButton
              name={tool.name}
              onRenamed={(to) =>
                navigate({ to: '/tools/$kind/$name', params: { kind: 'python', name: to }, replace: true })
              }
            />
          )}
          {tool && <Chip>Python · v{draft.base}</Chip>}
          {draft.isChanged && <Chip tone="waiting">Unsaved</Chip>}
        </>
      }
      actions={
        <>
          {tool && <DeleteButton tool={tool} />}
          <SaveButton draft={draft} nextVersion={tool ? undefined : check?.version} />
        </>
      }
    >
      <div className="flex flex-1 max-lg:flex-col max-lg:[&>aside]:w-auto max-lg:[&>aside]:grow max-lg:[&>aside]:border-t max-lg:[&>aside]:border-l-0 lg:min-h-0 lg:max-xl:[&>aside]:w-80">
        <div className="flex min-w-0 flex-col bg-surface lg:flex-1">
          <Restricted needs="edit">
            <SettingsBar draft={draft} />
          </Restricted>
          <div className="flex min-h-32 flex-1 flex-col max-lg:h-80 max-lg:flex-none">
            <Suspense fallback={<Loading />}>
              <CodeEditor
                isReadOnly={isReadOnly}
                value={draft.source}
                onChange={(source) => draft.edit({ source })}
                faults={faults}
              />
            </Suspense>
          </div>
          <div className="grid max-h-40 shrink-0 gap-1.5 overflow-auto px-4 py-2 empty:hidden">
            <ConflictNotice latest={tool?.versions[0]} draft={draft} />
            {error && <Notice tone="failed">The source could not be checked. {error.message}</Notice>}
            {check?.faults.map(({ line, reason }, index) => (
              <Notice key={index} tone="failed">
                Line {line}: {reason}
              </Notice>
            ))}
            <BrokenFlows breaks={check?.breaks ?? []} />
          </div>
          <ToolFactsTabs tool={tool} draft={draft} spec={signature && spec} />
        </div>
        <TestPanel
          spec={spec}
          unsaved={draft.written}
          onOutcome={({ error: failure }, source = '') =>
            setRaised(failure?.line ? { line: failure.line, reason: failure.detail, source } : undefined)
          }
        />
      </div>
      <LeaveGuard isChanged={draft.isChanged} />
    </Page>
  );
}
