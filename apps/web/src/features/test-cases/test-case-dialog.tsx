import type { StoredTestCase } from '@bridle/api';
import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { Checkbox } from '../../ui/checkbox.tsx';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Input } from '../../ui/input.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { Textarea } from '../../ui/textarea.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { expectationOf, formOf } from './expectation-form.ts';
import { ExpectedCalls } from './expected-calls.tsx';

const endings = { succeeded: 'Succeed', failed: 'Fail' };

interface TestCaseDialogProps {
  slug: string;
  testCase: StoredTestCase;
  onClose: () => void;
}

/** Renames a test case, or changes what it expects. */
export function TestCaseDialog({ slug, testCase, onClose }: TestCaseDialogProps): ReactNode {
  const { values, change, bind } = useFields({ name: testCase.name, ...formOf(testCase.expect) });

  async function save(): Promise<void> {
    const body = { name: values.name.trim(), expect: expectationOf(values) };
    await api.call('PATCH /api/flows/:slug/tests/:test', { slug, test: testCase.id, body });
    await refresh('GET /api/flows/:slug/tests');
  }

  return (
    <FormDialog
      size="lg"
      title="Edit the test case"
      description="Its input and the recorded answers stay as they were."
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <div className="grid grid-cols-[minmax(0,1fr)_auto] gap-3">
        <Field label="Name">
          <Input required pattern=".*\S.*" maxLength={200} {...bind('name')} />
        </Field>
        <Field label="The run should">
          <Segmented value={values.status} options={endings} onChange={(status) => change({ status })} />
        </Field>
      </div>
      <div className="grid grid-cols-2 gap-3">
        <Field label="HTTP status" hint="That the flow answers with. Leave it empty for any.">
          <Input mono inputMode="numeric" {...bind('responds')} />
        </Field>
        {values.status === 'failed' && (
          <Field label="Error code" hint="Leave it empty for any.">
            <Input mono maxLength={200} {...bind('error')} />
          </Field>
        )}
      </div>
      <Checkbox
        label="Check the output"
        checked={values.checksOutput}
        onChange={(checksOutput) => change({ checksOutput })}
      />
      {values.checksOutput && (
        <Textarea mono rows={3} aria-label="Expected output" placeholder="JSON" {...bind('output')} />
      )}
      <Checkbox
        label="Check the tool calls"
        checked={values.checksCalls}
        onChange={(checksCalls) => change({ checksCalls })}
      />
      {values.checksCalls && <ExpectedCalls calls={values.calls} onChange={(calls) => change({ calls })} />}
    </FormDialog>
  );
}
