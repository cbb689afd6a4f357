import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { textOf } from '../../../file-text.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { Field } from '../../../ui/field.tsx';
import { FileButton } from '../../../ui/file-button.tsx';
import { Form } from '../../../ui/form.tsx';
import { Input } from '../../../ui/input.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import { OperationPicker, type ReadDocument } from './operation-picker.tsx';

/** Reads an OpenAPI document that is fetched, pasted or uploaded, and then offers its operations. */
export function OpenApiImport(): ReactNode {
  const [pasted, setPasted] = useState('');
  const [url, setUrl] = useState('');
  const [read, setRead] = useState<ReadDocument>();

  const reading = useMutation({
    gcTime: 0,
    async mutationFn({ file, url }: { file?: File; url?: string }) {
      const openapi = file ? await textOf(file) : pasted;
      const { items, fetched } = await api.call('POST /api/openapi-operations', { body: url ? { url } : { openapi } });
      const title = fetched?.url ?? file?.name ?? 'the pasted document';
      setRead({ title, document: fetched ?? { openapi }, operations: items });
    },
  });
  if (read) return <OperationPicker {...read} onBack={() => setRead(undefined)} />;
  return (
    <Card padded title="Import an OpenAPI document" hint="Version 2, 3.0 or 3.1, as JSON or YAML">
      <Form className="flex items-start gap-2" onSubmit={() => reading.mutate({ url })}>
        <Field
          label="URL"
          hint="Bridle fetches it once. Or paste or upload the document below."
          className="min-w-0 flex-1"
        >
          <Input
            mono
            required
            inputMode="url"
            placeholder="https://api.example.com/openapi.json"
            value={url}
            onText={setUrl}
          />
        </Field>
        <Button type="submit" className="mt-5" disabled={!url.trim()} loading={reading.isPending}>
          Fetch
        </Button>
      </Form>
      <Field label="Document" hint="You choose the operations next. The document is not kept.">
        <Textarea mono rows={9} autoComplete="off" value={pasted} onText={setPasted} />
      </Field>
      {reading.error && <Notice tone="failed">{reading.error.message}</Notice>}
      <div className="flex justify-end gap-2">
        <FileButton
          accept=".json,.yaml,.yml,.txt"
          disabled={reading.isPending}
          onFile={(file) => reading.mutate({ file })}
        >
          Upload a file
        </FileButton>
        <Button
          variant="primary"
          disabled={!pasted.trim()}
          loading={reading.isPending}
          onClick={() => reading.mutate(/^\s*https?:\/\/\S+\s*$/.test(pasted) ? { url: pasted } : {})}
        >
          List operations
        </Button>
      </div>
    </Card>
  );
}
