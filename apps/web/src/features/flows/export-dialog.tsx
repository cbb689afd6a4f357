import type { SeenDraft } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { plural } from '../../format.ts';
import { Checkbox } from '../../ui/checkbox.tsx';
import { downloadJson } from '../../ui/download-json.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import type { Draft } from '../flow/draft/draft.ts';
import { useTestCases } from '../test-cases/use-test-cases.ts';

interface ExportDialogProps {
  slug: string;
  /** Left out for the draft. */
  version?: number;
  withTests?: boolean;
  /** The draft that is to be exported, if it is open. */
  draft?: Draft;
  onClose: () => void;
}

/** Saves a flow as a file, with or without its test cases. */
export function ExportDialog({ slug, version, withTests = false, draft, onClose }: ExportDialogProps): ReactNode {
  const count = useTestCases(slug).data?.length;
  const [hasTests, setHasTests] = useState(withTests);
  const [wasRefused, setWasRefused] = useState(false);
  const [isFalseAlarm, setIsFalseAlarm] = useState(false);

  async function download(): Promise<void> {
    const query = {
      version,
      tests: hasTests ? 'true' : 'false',
      allowCredentials: isFalseAlarm ? 'true' : 'false',
    } as const;
    const read = (seen?: SeenDraft): Promise<object> =>
      api.call('GET /api/flows/:slug/export', { slug, query: { ...query, ...seen } });
    downloadJson(await (draft ? draft.act(read) : read()), version ? `${slug}-v${version}` : slug);
  }

  return (
    <FormDialog
      title={version ? `Export v${version}` : 'Export the draft'}
      description="One file holds the flow, with the tools and flows that it uses. Secrets are named in it, without their values."
      submitLabel="Download"
      onSubmit={download}
      onError={(error) => setWasRefused(error instanceof ApiError && error.code === 'holds_credential')}
      onClose={onClose}
    >
      {count !== 0 && (
        <div className="grid gap-1">
          <Checkbox
            label={`Include its ${count ? plural(count, 'test case') : 'test cases'}`}
            checked={hasTests}
            onChange={(checked) => {
              setHasTests(checked);
              // What was found harmless was found in the other file.
              setIsFalseAlarm(false);
              setWasRefused(false);
            }}
          />
          <p className="text-sm text-text-3">
            Test cases hold the data of real runs: the input, the customer’s id, and what models and tools answered.
          </p>
        </div>
      )}
      {(wasRefused || isFalseAlarm) && (
        <Checkbox
          label="Export anyway: what was found is no credential"
          checked={isFalseAlarm}
          onChange={setIsFalseAlarm}
        />
      )}
    </FormDialog>
  );
}
