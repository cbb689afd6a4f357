import type { OpenApiOperation } from '@bridle/flow/api';
import { useMutation } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { api } from '../../../api.ts';
import { textOf } from '../../../file-text.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { Field } from '../../../ui/field.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Textarea } from '../../../ui/textarea.tsx';
import { OperationPicker } from './operation-picker.tsx';

interface ReadDocument {
  title: string;
  openapi: string;
  operations: OpenApiOperation[];
}

/** Reads a pasted or uploaded OpenAPI document, and then offers its operations. */
export function OpenApiImport(): ReactNode {
  const [pasted, setPasted] = useState('');
  const [read, setRead] = useState<ReadDocument>();
  const picker = useRef<HTMLInputElement>(null);
  const reading = useMutation({
    gcTime: 0,
    async mutationFn(file: File | undefined) {
      const openapi = file ? await textOf(file) : pasted;
      const { items } = await api.call('POST /api/openapi-operations', { body: { openapi } });
      setRead({ title: file?.name ?? 'the pasted document', openapi, operations: items });
    },
  });
  if (read) return <OperationPicker {...read} onBack={() => setRead(undefined)} />;
  return (
    <Card padded title="Paste or upload an OpenAPI document" hint="Version 2, 3.0 or 3.1, as JSON or YAML">
      <Field label="Document" hint="You choose the operations next. The document is not kept.">
        <Textarea mono rows={9} autoComplete="off" value={pasted} onChange={(event) => setPasted(event.target.value)} />
      </Field>
      {reading.error && <Notice tone="failed">{reading.error.message}</Notice>}
      <div className="flex justify-end gap-2">
        <input
          ref={picker}
          hidden
          type="file"
          accept=".json,.yaml,.yml,.txt"
          onChange={({ target }) => {
            if (target.files?.[0]) reading.mutate(target.files[0]);
            target.value = '';
          }}
        />
        <Button icon={Upload} disabled={reading.isPending} onClick={() => picker.current?.click()}>
          Upload a file
        </Button>
        <Button
          variant="primary"
          disabled={!pasted.trim()}
          loading={reading.isPending}
          onClick={() => reading.mutate(undefined)}
        >
          List operations
        </Button>
      </div>
    </Card>
  );
}
