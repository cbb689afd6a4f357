import type { PythonPackage } from '@bridle/api';
import { Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../../ui/card.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useApi } from '../../../use-api.ts';
import { SettingsSection } from '../settings-section.tsx';
import { AddPackage } from './add-package.tsx';
import { PackageRow } from './package-row.tsx';

function PackageList({ title, packages }: { title: string; packages: PythonPackage[] }): ReactNode {
  if (packages.length === 0) return null;
  return (
    <Card title={title}>
      <ul aria-label={title}>
        {packages.map((shown) => (
          <PackageRow key={shown.name} shown={shown} />
        ))}
      </ul>
    </Card>
  );
}

/** The packages that the workspace's Python tools can import. */
export function PackagesSection(): ReactNode {
  // Any save of a tool may change what uses them.
  const packages = useApi('GET /api/python-packages', {}, { gcTime: 0 });
  return (
    <SettingsSection
      title="Python packages"
      description="What this workspace’s Python tools can import. They must be pure Python. A change is live at once."
    >
      <Card padded>
        <AddPackage />
      </Card>
      <QueryBoundary query={packages}>
        {({ items }) => (
          <>
            {items.length === 0 && (
              <Card>
                <EmptyState icon={Package} title="No packages yet">
                  Tools have Python’s standard library. Add one such as jinja2 or beautifulsoup4, and import it.
                </EmptyState>
              </Card>
            )}
            <PackageList title="Added" packages={items.filter(({ requirement }) => requirement)} />
            <PackageList title="Dependencies" packages={items.filter(({ requirement }) => !requirement)} />
          </>
        )}
      </QueryBoundary>
    </SettingsSection>
  );
}
