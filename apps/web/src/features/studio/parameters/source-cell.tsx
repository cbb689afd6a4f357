import { type ApiParameter, asText, type ParameterClass } from '@bridle/flow';
import { SlidersHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { OriginVariableButton } from '../../settings/variables/origin-variable-button.tsx';
import { useStudio } from '../draft/studio-context.ts';
import { InlineText } from '../inline-text.tsx';
import { nameOfText, valueOfText } from '../typed-values.ts';
import { ConstraintsDialog } from './constraints-dialog.tsx';
import { constraintsSummary } from './schema-edits.ts';
import { SecretSourceDialog } from './secret-source-dialog.tsx';

type Source = (props: { parameter: ApiParameter }) => ReactNode;

const cellButton =
  'flex h-6.5 items-center gap-1 rounded-control border border-transparent px-2 hover:border-border-strong';

const FixedSource: Source = ({ parameter: { id, name, example, placeholder, required, schema } }) => {
  const { editParameter } = useStudio();
  const lacking = placeholder ? `Fill in ${placeholder}` : required ? 'Needs a value' : 'Not sent';
  return (
    <InlineText
      mono
      aria-label={`Value of ${name}`}
      placeholder={example === undefined ? lacking : example === null ? 'null' : 'Empty'}
      value={asText(example)}
      onCommit={(text) => editParameter({ id, example: valueOfText(text, schema, name) })}
    />
  );
};

const HostSource: Source = ({ parameter }) => {
  const { queue } = useStudio();
  return (
    <div className="flex items-center">
      <FixedSource parameter={parameter} />
      <OriginVariableButton
        origin={asText(parameter.example)}
        onSave={(example) => queue.edit({ parameters: [{ id: parameter.id, example }] })}
      />
    </div>
  );
};

const CustomerSource: Source = ({ parameter: { id, name, field, argument } }) => {
  const { editParameter } = useStudio();
  return (
    <div className="flex items-center pl-[9px] font-mono">
      customer.
      <InlineText
        mono
        aria-label={`Customer field for ${name}`}
        className="not-focus:-ml-px not-focus:pl-0"
        value={field ?? argument}
        onCommit={(text) => editParameter({ id, field: nameOfText(text) })}
      />
    </div>
  );
};

const SecretSource: Source = ({ parameter }) => {
  const { queue } = useStudio();
  const [isOpen, setOpen] = useState(false);
  const text = parameter.secret ? `secrets.${parameter.secret}` : 'Choose or add a secret';
  return (
    <>
      <button
        type="button"
        aria-label={`Secret for ${parameter.name}: ${text}`}
        title={parameter.secret}
        className={`${cellButton} w-full`}
        onClick={() => setOpen(true)}
      >
        <span className={parameter.secret ? 'truncate font-mono' : 'link'}>{text}</span>
      </button>
      {isOpen && (
        <SecretSourceDialog
          name={parameter.name}
          secret={parameter.secret}
          onSave={(choice) => queue.edit({ parameters: [{ id: parameter.id, ...choice }] })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
};

const ModelSource: Source = ({ parameter }) => {
  const { editParameter } = useStudio();
  const [isOpen, setOpen] = useState(false);
  const { id, name, argument } = parameter;
  const summary = constraintsSummary(parameter);
  return (
    <div className="flex items-center">
      <InlineText
        mono
        aria-label={`The model’s name for ${name}`}
        value={argument}
        onCommit={(text) => editParameter({ id, argument: nameOfText(text) })}
      />
      <button
        type="button"
        aria-label={`Constraints of ${name}: ${summary}`}
        title={summary}
        className={`${cellButton} max-w-[55%] shrink-0 text-xs text-class-ai`}
        onClick={() => setOpen(true)}
      >
        <SlidersHorizontal className="size-3" />
        <span className="truncate">{summary}</span>
      </button>
      {isOpen && <ConstraintsDialog parameter={parameter} onClose={() => setOpen(false)} />}
    </div>
  );
};

const sources: Record<ParameterClass, Source> = {
  fixed: FixedSource,
  customer: CustomerSource,
  secret: SecretSource,
  ai: ModelSource,
};

/** Where a parameter's value comes from, which depends on its class. */
export const SourceCell: Source = ({ parameter }) => {
  const ClassSource = parameter.in === 'host' && parameter.class === 'fixed' ? HostSource : sources[parameter.class];
  return <ClassSource parameter={parameter} />;
};
