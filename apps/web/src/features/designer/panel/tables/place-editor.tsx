import { asText, type Fill, type JsonSchema, type ToolSpec } from '@bridle/flow';
import { ChevronDown, Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Chip } from '../../../../ui/chip.tsx';
import { ClassChip, classLooks } from '../../../../ui/class-chip.tsx';
import { Menu, MenuItem } from '../../../../ui/menu.tsx';
import { Select } from '../../../../ui/select.tsx';
import { classOf } from '../../tool-facts.ts';
import { plainText } from '../notations.ts';
import { useConfigEdit, useSetting } from '../use-setting.ts';
import { FillEditor } from '../widgets/fill-editor.tsx';
import { FaultNote } from '../widgets/row-list.tsx';
import { TemplateEditor } from '../widgets/template-editor.tsx';
import { ValueEditor } from '../widgets/value-editor.tsx';
import { type Place, withPlace } from './table-edits.ts';

export interface ToolProps {
  tool: ToolSpec;
  /** Absent unless the tool is an agent's. */
  fill: Fill | undefined;
}

interface PlaceProps extends ToolProps {
  place: Place;
  schema: JsonSchema;
}

/** Who gives a column or a condition its value. */
export function PlaceMenu({ tool, fill, place, schema, unsetLabel }: PlaceProps & { unsetLabel: string }): ReactNode {
  const edit = useConfigEdit();
  const [value] = useSetting(['with', ...place]);
  const kind = fill?.[place.join('.')] ? 'ai' : value === undefined ? undefined : classOf(value);
  const arrow = <ChevronDown className="ml-1 inline size-3" />;
  const item = (isChosen: boolean, given: Parameters<typeof withPlace>[3]): { checked: boolean; onSelect(): void } => ({
    checked: isChosen,
    onSelect: () => !isChosen && edit((config) => withPlace(config, tool, place, given)),
  });
  const trigger = (
    <button
      type="button"
      aria-label={`Who fills ${place[1]}: ${kind ? classLooks[kind].label : 'Not set'}`}
      className="flex rounded-chip"
    >
      {kind ? (
        <ClassChip kind={kind}>
          {classLooks[kind].label}
          {arrow}
        </ClassChip>
      ) : (
        <Chip className="bg-transparent! text-text-3!">Not set{arrow}</Chip>
      )}
    </button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem
        icon={classLooks.fixed.icon}
        {...item(value !== undefined, { value: schema.type === 'boolean' ? true : '' })}
      >
        I set it
      </MenuItem>
      {fill && (
        <MenuItem icon={classLooks.ai.icon} {...item(kind === 'ai', { schema })}>
          The model fills it
        </MenuItem>
      )}
      <MenuItem icon={Minus} {...item(kind === undefined, {})}>
        {unsetLabel}
      </MenuItem>
    </Menu>
  );
}

/** Its value, or what the model is told of it. */
export function PlaceValue({ fill, place, schema }: PlaceProps): ReactNode {
  const path = ['with', ...place];
  const [value, setValue] = useSetting(path);
  const label = `Value of ${place[1]}`;
  const filled = place.join('.');
  let editor: ReactNode = null;
  if (fill?.[filled]) editor = <FillEditor path={filled} fill={fill} />;
  else if (typeof value === 'boolean') {
    const options = ['true', 'false', { value: '', label: 'From a template…' }];
    editor = (
      <Select
        aria-label={label}
        value={asText(value)}
        options={options}
        onChange={(text) => setValue(text && text === 'true')}
      />
    );
  } else if (value !== undefined) {
    const isAny = schema.type === undefined || schema.type === 'array';
    // Text, since the table reads a number from it with every digit.
    editor = isAny ? (
      <ValueEditor aria-label={label} path={path} schema={{ type: 'array' }} />
    ) : (
      <TemplateEditor aria-label={label} path={path} notation={plainText} />
    );
  }
  return (
    <>
      {editor}
      <FaultNote path={path} also={[['fill', filled]]} />
    </>
  );
}
