import { Link } from '@tanstack/react-router';
import { FileJson, Terminal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Page } from '../../ui/page.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { CurlImport } from './import/curl-import.tsx';
import { OpenApiImport } from './import/openapi-import.tsx';
import { Steps } from './steps.tsx';

const sources = [
  { value: 'curl', label: 'cURL command', icon: Terminal },
  { value: 'openapi', label: 'OpenAPI document', icon: FileJson },
] as const;

/** Makes drafts of API tools. What is pasted lives in this page's memory, and goes with it. */
export function ImportPage(): ReactNode {
  const [source, setSource] = useState<'curl' | 'openapi'>('curl');
  return (
    <Page title="Import an API" breadcrumb={<Link to="/tools">Tools</Link>} centre={<Steps done={[]} />}>
      <Segmented
        aria-label="Import from"
        className="self-start"
        value={source}
        onChange={setSource}
        options={sources}
      />
      <div hidden={source !== 'curl'}>
        <CurlImport />
      </div>
      <div hidden={source !== 'openapi'}>
        <OpenApiImport />
      </div>
    </Page>
  );
}
