import { Navigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ScreenFor } from '../../../../shell/screen-for.tsx';
import { QueryBoundary } from '../../../../ui/query-boundary.tsx';
import { useTool } from '../../use-tools.ts';
import { PythonEditor } from './python-editor.tsx';

/** The editor, on a tool that is not saved yet. */
export function NewPythonPage(): ReactNode {
  return (
    <ScreenFor needs="edit">
      <PythonEditor />
    </ScreenFor>
  );
}

/** The editor, on a saved tool. */
export function PythonPage({ name }: { name: string }): ReactNode {
  const query = useTool(name);
  // A refresh that fails must not take unsaved work off the screen.
  if (query.data?.kind === 'python') return <PythonEditor key={name} tool={query.data} />;
  return <QueryBoundary query={query}>{() => <Navigate to="/tools" replace />}</QueryBoundary>;
}
