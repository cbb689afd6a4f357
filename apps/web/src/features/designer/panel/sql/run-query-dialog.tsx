import {
  asText,
  type Effect,
  isJsonObject,
  type Json,
  type JsonObject,
  readPath,
  type Statement,
  tryParseJson,
} from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { api } from '../../../../api.ts';
import { plural } from '../../../../format.ts';
import { refusalText } from '../../../../refusal-text.ts';
import { refresh } from '../../../../shell/refresh.ts';
import { CodeBlock } from '../../../../ui/code-block.tsx';
import { DataTable } from '../../../../ui/data-table.tsx';
import { Dialog } from '../../../../ui/dialog.tsx';
import { Field } from '../../../../ui/field.tsx';
import { Input } from '../../../../ui/input.tsx';
import { Notice } from '../../../../ui/notice.tsx';

interface RunQueryDialogProps {
  statement: Statement;
  config: JsonObject;
  onClose: () => void;
}

/** What the node fixes without a template, as it would be typed. */
function typedFrom(value: Json | undefined): string {
  if (value === undefined || /\{[{%]/.test(asText(value))) return '';
  return typeof value === 'string' && tryParseJson(value) === undefined ? value : JSON.stringify(value);
}

function Outcome({ result, effect }: { result: Json | undefined; effect: Effect }): ReactNode {
  if (!isJsonObject(result)) return null;
  const rows = result.rows as Json[];
  return (
    <>
      {effect === 'write' && <Notice tone="succeeded">Done, for {plural(Number(result.count), 'row')}.</Notice>}
      {rows.length > 0 ? (
        <DataTable label="Rows" items={rows} />
      ) : (
        effect === 'read' && (
          <p role="status" className="text-text-2">
            No rows.
          </p>
        )
      )}
    </>
  );
}

/** Runs the node's query by itself, through the gate, on values that are typed. A read that has them all starts at once. */
export function RunQueryDialog({ statement, config, onClose }: RunQueryDialogProps): ReactNode {
  const keys = [...new Set(statement.placeholders.map(({ key }) => key))];
  const [typed, setTyped] = useState(
    () => new Map(keys.map((key) => [key, typedFrom(readPath(config, ['with', 'params', String(key)]))])),
  );
  const effect = (config.effect as Effect | undefined) ?? statement.effect;
  const connection = asText(config.connection);
  const call = useMutation({
    async mutationFn() {
      const params = typeof keys[0] === 'number' ? Array<Json>(Math.max(...(keys as number[])) + 1).fill(null) : {};
      for (const [key, text] of typed)
        Object.assign(params, { [key]: text === 'null' ? null : (tryParseJson(text) ?? text) });
      const body = { connection, effect, arguments: { query: statement.sql, params } };
      const outcome = await api.call('POST /api/tools/:name/test', { name: 'sql', body });
      if (effect === 'write') void refresh('GET /api/connections/:name/tables');
      return outcome;
    },
  });
  const start = useEffectEvent(() => effect === 'read' && [...typed.values()].every(Boolean) && call.mutate());
  useEffect(() => void start(), []);
  const { data } = call;
  return (
    <Dialog
      size="lg"
      title={`Run on ${connection}`}
      description={
        effect === 'write'
          ? 'This changes the real database, and cannot be undone. It costs 1 credit.'
          : 'It only reads, and costs 1 credit.'
      }
      onOpenChange={onClose}
      onSubmit={() => call.mutate()}
      action={{ label: effect === 'write' ? 'Write' : 'Run', icon: Play, loading: call.isPending }}
    >
      <CodeBlock code={statement.sql} />
      {keys.length > 0 && (
        <div className="grid grid-cols-2 gap-x-3 gap-y-2">
          {keys.map((key) => (
            <Field key={key} label={typeof key === 'string' ? `:${key}` : `Value ${key + 1}`}>
              <Input mono value={typed.get(key)} onText={(text) => setTyped(new Map(typed).set(key, text))} />
            </Field>
          ))}
          <p className="col-span-2 text-sm text-text-3">Text, or JSON such as 7, "7", null and [1, 2].</p>
        </div>
      )}
      {call.error && <Notice tone="failed">{refusalText(call.error)}</Notice>}
      {data?.error && <Notice tone="failed">{data.error.detail}</Notice>}
      {data?.status === 'waiting' && (
        <Notice tone="waiting">No answer came, so it may or may not be written. Settle it under Approvals.</Notice>
      )}
      <Outcome result={data?.result} effect={effect} />
    </Dialog>
  );
}
