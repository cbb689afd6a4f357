import { Navigate, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { useTool } from '../tools/use-tools.ts';
import { PythonEditor } from './python-editor.tsx';

/** The editor, on a tool that is not saved yet. */
export function NewPythonPage(): ReactNode {
  return <PythonEditor />;
}

/** The editor, on a saved tool. */
export function PythonPage(): ReactNode {
  const { name } = useParams({ from: '/shell/tools/python/$name' });
  const query = useTool(name);
  // A refresh that fails must not take unsaved work off the screen.
  if (query.data?.kind === 'python') return <PythonEditor key={name} tool={query.data} />;
  return <QueryBoundary query={query}>{() => <Navigate to="/tools" replace />}</QueryBoundary>;
}
