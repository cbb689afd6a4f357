import type { PackageChange } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Button } from '../../../ui/button.tsx';
import { Field } from '../../../ui/field.tsx';
import { FileButton } from '../../../ui/file-button.tsx';
import { Form } from '../../../ui/form.tsx';
import { Input } from '../../../ui/input.tsx';
import { RefusalNote, Restricted } from '../../../ui/needs.tsx';
import { Notice } from '../../../ui/notice.tsx';

interface Adding {
  /** A requirement, or a wheel. */
  given: string | File;
  changeOthers?: true;
}

function send({ given, changeOthers }: Adding): Promise<{ changes: PackageChange[] }> {
  return typeof given === 'string'
    ? api.call('POST /api/python-packages', { body: { requirement: given, changeOthers } })
    : api.callWithBytes('POST /api/python-wheels', given, { changeOthers: changeOthers && 'true' });
}

function describe({ name, from, to }: PackageChange): string {
  if (from && to) return from === to ? `Replaced ${name} ${to}.` : `Changed ${name} from ${from} to ${to}.`;
  return to ? `Added ${name} ${to}.` : `Removed ${name} ${from}.`;
}

/** Adds a package by its name or from a wheel, and says what came of it. */
export function AddPackage(): ReactNode {
  const [typed, setTyped] = useState('');
  const adding = useMutation({
    mutationFn: send,
    onSuccess: (_, { given }) => setTyped((now) => (now.trim() === given ? '' : now)),
    // Also after a failure, since an answer may have been lost.
    onSettled: () => void refresh('GET /api/python-packages', 'POST /api/tools/:name/check'),
  });
  const { isPending, error, data, variables } = adding;
  const isUploading = isPending && variables?.given instanceof File;
  const asks = error instanceof ApiError && error.code === 'packages_would_change';
  const add = (): void => {
    if (typed.trim() && !isPending) adding.mutate({ given: typed.trim() });
  };
  return (
    <>
      <Restricted needs="manage">
        <Form onSubmit={add}>
          <Field
            label="Package"
            hint="A name, with versions if you wish, as in requests>=2.32. Adding one again updates it."
          >
            <div className="flex flex-wrap gap-2">
              <div className="min-w-0 grow basis-48">
                <Input
                  value={typed}
                  onChange={({ target }) => setTyped(target.value)}
                  placeholder="python-dateutil"
                  autoCapitalize="off"
                  spellCheck={false}
                />
              </div>
              <Button type="submit" variant="primary" loading={isPending && !isUploading} disabled={isUploading}>
                Add
              </Button>
              <FileButton
                accept=".whl"
                label="Wheel"
                loading={isUploading}
                disabled={isPending && !isUploading}
                onFile={(given) => adding.mutate({ given })}
              >
                Upload a wheel
              </FileButton>
            </div>
          </Field>
        </Form>
      </Restricted>
      <RefusalNote needs="manage" />
      {error && <Notice tone={asks ? 'waiting' : 'failed'}>{error.message}</Notice>}
      {asks && variables && (
        <div className="flex gap-2">
          <Button onClick={() => adding.mutate({ ...variables, changeOthers: true })}>Add anyway</Button>
          <Button variant="ghost" onClick={adding.reset}>
            Cancel
          </Button>
        </div>
      )}
      <p role="status" className="text-sm text-text-2 empty:hidden">
        {isPending && 'Fetching and compiling it, with its dependencies…'}
        {data && (data.changes.map(describe).join(' ') || 'You have that version already.')}
      </p>
    </>
  );
}
