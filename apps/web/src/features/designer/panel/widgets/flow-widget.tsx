import { asText, type FlowFile, isFileSchema, isJsonObject, type JsonSchema, readPath } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { ArrowUpRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Field } from '../../../../ui/field.tsx';
import { exampleInput, inputSchemaOf } from '../../../endpoint/example-input.ts';
import { useChecked } from '../../../flow/draft/draft-context.tsx';
import { FlowPicker } from '../../../flows/flow-picker.tsx';
import { jsonOrText, optionalText } from '../notations.ts';
import { useLiveFlow } from '../use-live-flow.ts';
import { useFault, useNode, useSetting } from '../use-setting.ts';
import { itemsOf, type WidgetProps } from './plain-controls.tsx';
import { FaultNote, Row, Rows } from './row-list.tsx';
import { TemplateEditor } from './template-editor.tsx';
import { ValueEditor } from './value-editor.tsx';

/** The called flow's input as one value. */
function WholeInput(): ReactNode {
  const isAttached = useChecked().graph.isAttached(useNode().id);
  return (
    <Field
      label="Input"
      hint={isAttached && 'The fields that you set. The model fills the rest.'}
      error={useFault(['input'])}
    >
      <ValueEditor path={['input']} schema={{}} />
    </Field>
  );
}

/** The fields that the called flow takes, each with what this node gives it. */
function InputFields({ called }: { called: FlowFile }): ReactNode {
  const { id, config } = useNode();
  const { graph, tools } = useChecked();
  const schema = inputSchemaOf(called);
  const fields = schema?.properties ?? exampleInput(called, tools);
  const names = isJsonObject(fields) && !isFileSchema(schema) ? Object.keys(fields) : [];
  const [prefersWhole, setPrefersWhole] = useState(false);
  const given = config.input || {};
  const fitsFields = isJsonObject(given) && Object.keys(given).every((name) => names.includes(name));
  const isByField = fitsFields && !prefersWhole;
  if (names.length === 0) return <WholeInput />;
  return (
    <>
      <Rows>
        {names.map((name) => {
          const field = (readPath(schema, ['properties', name]) ?? {}) as JsonSchema;
          const isRequired = itemsOf(schema?.required).includes(name) && field.default === undefined;
          const isLacking = isByField && isRequired && !graph.isAttached(id) && readPath(given, [name]) === undefined;
          const facts = [isFileSchema(field) ? 'file' : asText(field.type), isRequired && 'required'].filter(Boolean);
          return (
            <Row key={name} label={name}>
              <p className="text-xs text-text-3 wrap-anywhere">
                <span className="font-mono text-sm font-semibold text-text">{name}</span> {facts.join(', ')}
                <span className="block">{asText(field.description)}</span>
              </p>
              {isByField && (
                <TemplateEditor
                  aria-label={`Value of ${name}`}
                  path={['input', name]}
                  notation={field.type === 'string' ? optionalText : jsonOrText}
                  placeholder={graph.isAttached(id) && schema ? 'The model fills it' : 'Not set'}
                />
              )}
              {isByField && <FaultNote path={['input', name]} />}
              {isLacking && <p className="text-sm text-failed">The call fails without it.</p>}
            </Row>
          );
        })}
      </Rows>
      {!isByField && <WholeInput />}
      {fitsFields && (
        <button
          type="button"
          className="link justify-self-start text-sm"
          onClick={() => setPrefersWhole(!prefersWhole)}
        >
          {prefersWhole ? 'Set it field by field' : 'Set the input as one value'}
        </button>
      )}
    </>
  );
}

/** One of the workspace's published flows, with the input that its live version takes. */
export function FlowWidget({ path, schema }: WidgetProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const { config } = useNode();
  const slug = asText(value);
  const { version, flow: called, error } = useLiveFlow(slug);
  const missing = slug && version === 0 ? `There is no published flow "${slug}".` : undefined;
  return (
    <div className="grid grid-cols-1 gap-2">
      <Field label={asText(schema.title)} error={useFault(path) ?? missing ?? error?.message}>
        <FlowPicker onlyLive value={slug} onChange={setValue} />
      </Field>
      {Boolean(version) && (
        <Link className="link justify-self-start text-sm" to="/flows/$slug" params={{ slug }}>
          Open this flow <ArrowUpRight />
        </Link>
      )}
      {called ? <InputFields called={called} /> : config.input !== undefined && <WholeInput />}
    </div>
  );
}
