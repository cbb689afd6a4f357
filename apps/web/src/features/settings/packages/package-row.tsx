import type { PythonPackage } from '@bridle/api';
import { formatBytes } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { formatDayAndTime } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { CopyButton } from '../../../ui/copy-button.tsx';
import { RemoveButton } from '../../../ui/remove-button.tsx';
import { SettingRow } from '../setting-row.tsx';

function consequenceOf({ usedBy, neededBy }: PythonPackage): string {
  if (neededBy.length > 0) return `It is needed by ${neededBy.join(', ')}, which must go first.`;
  if (usedBy.length > 0) return `It is imported by ${usedBy.join(', ')}. Take the import out first.`;
  return 'The dependencies that only it needed go too.';
}

/** One package: how to import it, what uses it, and which wheel it is. */
export function PackageRow({ shown }: { shown: PythonPackage }): ReactNode {
  const { name, version, summary, requirement, source, sha256, bytes, modules, neededBy, usedBy } = shown;
  return (
    <SettingRow
      icon={Package}
      title={`${name} ${version}`}
      labels={
        <>
          {source === 'upload' && <Chip>Uploaded</Chip>}
          {requirement && requirement !== name && <Chip mono>{requirement}</Chip>}
          {neededBy.length > 0 && <Chip>Needed by {neededBy.join(', ')}</Chip>}
        </>
      }
      detail={
        <>
          <p className="text-text-2">{summary}</p>
          <p>
            {modules.length > 0 && <code className="font-mono">import {modules.join(', ')}</code>}
            {usedBy.map((tool, index) => (
              <span key={tool}>
                {index > 0 ? ', ' : ' in '}
                <Link to="/tools/$kind/$name" params={{ kind: 'python', name: tool }} className="link">
                  {tool}
                </Link>
              </span>
            ))}
          </p>
          {formatBytes(bytes)} · {shown.addedBy} · {formatDayAndTime(shown.addedAt)}
        </>
      }
      actions={
        <>
          <CopyButton text={sha256} label={`Copy the SHA-256 of ${name}`} />
          <RemoveButton
            needs="manage"
            name={name}
            consequence={consequenceOf(shown)}
            onConfirm={() => api.call('DELETE /api/python-packages/:name', { name })}
            listedBy="GET /api/python-packages"
          />
        </>
      }
    />
  );
}
