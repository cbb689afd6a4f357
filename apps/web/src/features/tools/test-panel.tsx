import type { ToolTest } from '@bridle/api';
import {
  isJsonObject,
  type JsonObject,
  type PythonSource,
  parameterSchemas,
  parseForeignJson,
  type ToolSpec,
} from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { fileSchema, withoutFiles } from '../../file-schemas.ts';
import { plural } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/form.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import { Textarea } from '../../ui/textarea.tsx';
import { FileFields } from '../designer/test-run/file-fields.tsx';
import { schemaExample } from '../endpoint/schema-example.ts';
import { ConnectionPicker } from '../settings/connections/connection-picker.tsx';
import { TestResult } from './test-result.tsx';

function parseArguments(text: string): JsonObject {
  const value = parseForeignJson(text, 'This');
  if (!isJsonObject(value)) throw new Error('The arguments are a JSON object, with a field for each parameter.');
  return value;
}

interface TestPanelProps {
  spec: ToolSpec;
  /** Python to call in place of a saved version. */
  unsaved?: PythonSource;
  /** Also gets the source that was called. */
  onOutcome?: (outcome: ToolTest, source: string | undefined) => void;
}

/** Calls a tool once, for real. A write asks first. The arguments follow the tool's schema until they are edited. */
export function TestPanel({ spec, unsaved, onOutcome }: TestPanelProps): ReactNode {
  const [typed, setText] = useState<string>();
  const example = JSON.stringify(
    withoutFiles(unsaved ? (schemaExample({ type: 'object', ...spec.parameters }) ?? {}) : spec.example),
    null,
    2,
  );
  const text = typed ?? example;
  // A request's body may be anything, a file too.
  const fields = { ...parameterSchemas(spec), ...(spec.name === 'http_request' && { body: fileSchema }) };
  const [fault, setFault] = useState<string>();
  const [connection, setConnection] = useState('');
  const [write, setWrite] = useState<JsonObject>();
  const test = useMutation({
    async mutationFn(values: JsonObject) {
      const outcome = await api.call('POST /api/tools/:name/test', {
        name: spec.name,
        body: { arguments: values, unsaved, connection: connection || undefined },
      });
      onOutcome?.(outcome, unsaved?.source);
      return outcome;
    },
  });

  function start(): void {
    try {
      const values = parseArguments(text);
      if (spec.effect?.(values) === 'write') setWrite(values);
      else test.mutate(values);
    } catch (error) {
      setFault((error as Error).message);
    }
  }

  return (
    <aside aria-label="Test" className="w-100 shrink-0 overflow-auto border-l bg-surface">
      <Section
        title="Test"
        hint={unsaved && 'Runs what is in the editor'}
        className="[&>header]:min-h-6"
        actions={
          text !== example && (
            <Button
              size="sm"
              variant="ghost"
              onClick={() => {
                setText(undefined);
                setFault(undefined);
              }}
            >
              Reset
            </Button>
          )
        }
      >
        {spec.connectors && <ConnectionPicker offered={spec.connectors} value={connection} onChange={setConnection} />}
        <Form onSubmit={start} className="contents">
          <Field label="Arguments" error={fault}>
            <Textarea
              mono
              rows={6}
              value={text}
              onText={(text) => {
                setText(text);
                setFault(undefined);
              }}
            />
          </Field>
          <FileFields fields={fields} text={text} onChange={setText} />
          <div className="flex items-center justify-between gap-3">
            <p className="text-sm text-text-3">The call is real, and costs {plural(spec.credits, 'credit')}.</p>
            <Button needs="run" variant="primary" icon={Play} loading={test.isPending} type="submit">
              Run test
            </Button>
          </div>
        </Form>
        {test.error && <Notice tone="failed">{test.error.message}</Notice>}
      </Section>
      {test.data && <TestResult outcome={test.data} />}
      <ConfirmDialog
        open={Boolean(write)}
        onOpenChange={() => setWrite(undefined)}
        title="Send this for real?"
        description={write && `${spec.title} ${spec.summary(write)} acts on the outside world, and cannot be undone.`}
        confirmLabel="Send"
        onConfirm={() => write && test.mutate(write)}
      />
    </aside>
  );
}
