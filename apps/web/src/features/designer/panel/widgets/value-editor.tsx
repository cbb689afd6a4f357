import { asText, type JsonSchema } from '@bridle/flow';
import { type ReactNode, useState } from 'react';
import { Select } from '../../../../ui/select.tsx';
import { valueAt } from '../../../flow/draft/config-paths.ts';
import { json, numberOrText, optionalNumber, plainText } from '../notations.ts';
import { useSetting, useSettingText } from '../use-setting.ts';
import { itemsOf, type WidgetProps } from './plain-controls.tsx';
import { TemplateEditor } from './template-editor.tsx';

type ValueEditorProps = WidgetProps & { isOptional?: boolean; 'aria-label'?: string };

/** The JSON types that a schema allows. None means any. */
export function typesOf(schema: JsonSchema): string[] {
  const options = schema.anyOf ? itemsOf(schema.anyOf) : [schema];
  return options.flatMap((option) => valueAt(option, ['type']) ?? []).map(asText);
}

function TextOrJson({ path, 'aria-label': label }: ValueEditorProps): ReactNode {
  const [value, setValue] = useSetting(path);
  const asJson = useSettingText(path, json);
  const [prefersJson, setPrefersJson] = useState(false);
  const isJson = prefersJson || asJson.isUnfinished || (value !== undefined && typeof value !== 'string');
  // Emptying the JSON on the way to a string must not flip the editor under the caret.
  if (isJson && !prefersJson) setPrefersJson(true);

  function switchTo(wantsJson: boolean): void {
    if (wantsJson === isJson) return;
    if (!wantsJson && (asJson.isUnfinished || typeof value !== 'string')) setValue(asJson.text);
    asJson.forget();
    if (wantsJson && /^\s*(\[|\{(?![{%])|$)/.test(asText(value))) asJson.setText(asText(value) || '{}');
    setPrefersJson(wantsJson);
  }

  return (
    <div className="grid min-w-0 gap-1">
      <TemplateEditor
        aria-label={label}
        path={path}
        notation={isJson ? json : plainText}
        syntax={isJson ? 'json' : 'text'}
        rows={2}
      />
      <div className="flex gap-0.5 text-xs">
        {[false, true].map((mode) => (
          <button
            key={String(mode)}
            type="button"
            aria-pressed={mode === isJson}
            onClick={() => switchTo(mode)}
            className="h-chip rounded-chip px-1.5 font-medium text-text-3 hover:text-text aria-pressed:bg-surface-hover aria-pressed:text-text"
          >
            {mode ? 'JSON' : 'Text'}
          </button>
        ))}
      </div>
    </div>
  );
}

/** Any value with templates in it, in the simplest editor that its schema allows. */
export function ValueEditor(props: ValueEditorProps): ReactNode {
  const { path, schema, isOptional, 'aria-label': label } = props;
  const [value, setValue] = useSetting(path);
  const types = typesOf(schema);
  const choices = itemsOf(schema.enum).map(asText);
  if (choices.includes(asText(value))) {
    const options = [...choices, { value: '{{ input }}', label: 'From a template…' }];
    return <Select aria-label={label} value={asText(value)} onChange={setValue} options={options} />;
  }
  if (types.length === 0 || types.includes('array') || types.includes('object')) return <TextOrJson {...props} />;
  const takesNumbers = types.includes('number') || types.includes('integer');
  const notation = takesNumbers ? (isOptional ? optionalNumber : numberOrText) : plainText;
  return <TemplateEditor aria-label={label} path={path} notation={notation} />;
}
