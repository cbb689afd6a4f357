import { CodeXml } from 'lucide-react';
import { ButtonLink } from '../../../../ui/button-link.tsx';
import { lazyPart } from '../../../../ui/lazy-part.tsx';
import type { AppKind } from '../tool-kind.ts';

export const pythonKind: AppKind = {
  AddButton: () => (
    <ButtonLink needs="edit" icon={CodeXml} to="/tools/$kind" params={{ kind: 'python' }}>
      New Python tool
    </ButtonLink>
  ),
  NewPage: lazyPart(() => import('./python-page.tsx'), 'NewPythonPage'),
  NamedPage: lazyPart(() => import('./python-page.tsx'), 'PythonPage'),
};
