import { toolNameFault } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useEffect, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { Field } from '../../../ui/field.tsx';
import { Form } from '../../../ui/form.tsx';
import { Input } from '../../../ui/input.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { CommandField } from './command-field.tsx';
import { awaitedTools, handedCommand } from './handed-command.ts';
import { nameForCommand } from './suggest-name.ts';

/** Makes one tool from a cURL command, and opens its review. */
export function CurlImport(): ReactNode {
  const navigate = useNavigate();
  const [curl, setCurl] = useState(handedCommand.text);
  const [pastedAt] = useState(handedCommand.from);
  useEffect(() => {
    handedCommand.text = '';
    handedCommand.from = undefined;
  }, []);
  const [typedName, setTypedName] = useState<string>();
  const name = (typedName ?? nameForCommand(curl)).trim();
  const fault = name && toolNameFault(name);
  const importing = useMutation({
    // The cache must not hold this function, which holds the command.
    gcTime: 0,
    async mutationFn() {
      await api.call('POST /api/tools/:name/import', { name, body: { curl, revision: 0 } });
      if (pastedAt) awaitedTools.set(name, pastedAt);
      void refresh('GET /api/tools', 'GET /api/secrets');
      await navigate({ to: '/tools/api/$name', params: { name } });
    },
  });
  return (
    <Form onSubmit={() => !fault && importing.mutate()}>
      <Card padded title="Paste a cURL command" hint="From a browser, Postman, a terminal or an API’s docs">
        <CommandField
          value={curl}
          onChange={(text) => {
            setCurl(text);
            if (importing.error) importing.reset();
          }}
        />
        {importing.error && <Notice tone="failed">{importing.error.message}</Notice>}
        <div className="flex flex-wrap items-start justify-between gap-x-3">
          <Field
            label="Tool name"
            hint="The model calls the tool by this name."
            error={fault}
            className="w-96 max-w-full"
          >
            <Input mono required value={typedName ?? name} onText={setTypedName} />
          </Field>
          <Button type="submit" variant="primary" className="mt-5" loading={importing.isPending}>
            Import and review
          </Button>
        </div>
      </Card>
    </Form>
  );
}
