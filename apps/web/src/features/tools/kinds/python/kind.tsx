import { Link } from '@tanstack/react-router';
import { CodeXml } from 'lucide-react';
import { Button } from '../../../../ui/button.tsx';
import { lazyPart } from '../../../../ui/lazy-part.tsx';
import type { AppKind } from '../tool-kind.ts';

export const pythonKind: AppKind = {
  AddButton: () => (
    <Button asChild icon={CodeXml}>
      <Link to="/tools/$kind" params={{ kind: 'python' }}>
        New Python tool
      </Link>
    </Button>
  ),
  NewPage: lazyPart(() => import('./python-page.tsx'), 'NewPythonPage'),
  NamedPage: lazyPart(() => import('./python-page.tsx'), 'PythonPage'),
};
