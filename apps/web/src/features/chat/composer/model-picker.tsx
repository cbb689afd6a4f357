import { Command } from 'cmdk';
import { Check, ChevronsUpDown, Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Popover } from '../../../ui/popover.tsx';
import { useProviderModels, useProviders } from '../../settings/use-providers.ts';

interface PickerProps {
  value: string;
  onChange: (model: string) => void;
}

function ProviderModels({ name, query, value, onChange }: PickerProps & { name: string; query: string }): ReactNode {
  const { data = [], error, isPending } = useProviderModels(name);
  const found = data.filter((model) => `${name}/${model}`.toLowerCase().includes(query.toLowerCase()));
  const typed = query && found.length === 0 ? [query] : [];
  return (
    <Command.Group heading={<span className="block px-2 py-1 text-xs font-medium text-text-3">{name}</span>}>
      {isPending && <p className="px-2 py-1 text-sm text-text-3">Listing models…</p>}
      {error && <p className="px-2 py-1 text-sm text-failed">Its models could not be listed: {error.message}</p>}
      {[...found, ...typed].map((model) => {
        const id = `${name}/${model}`;
        return (
          <Command.Item key={id} value={id} onSelect={() => onChange(id)} className="menu-item">
            <span className="flex-1 truncate font-mono text-sm">{model}</span>
            {typed.length > 0 && <span className="text-xs text-text-3">not listed</span>}
            {id === value && <Check />}
          </Command.Item>
        );
      })}
    </Command.Group>
  );
}

/** Picks one of the models that the workspace's providers list, or takes any other name. */
export function ModelPicker({ value, onChange }: PickerProps): ReactNode {
  const providers = useProviders().data;
  const [isOpen, setOpen] = useState(false);
  const [query, setQuery] = useState('');

  function pick(model: string): void {
    onChange(model);
    setOpen(false);
    setQuery('');
  }

  const trigger = (
    <Button
      variant="ghost"
      icon={Sparkles}
      aria-label={`Model: ${value || 'Choose a model'}`}
      className="min-w-0 shrink!"
    >
      <span className="truncate">{value || 'Choose a model'}</span>
      <ChevronsUpDown className="size-3 text-text-3" />
    </Button>
  );
  return (
    <Popover trigger={trigger} side="top" open={isOpen} onOpenChange={setOpen} className="w-80">
      <Command label="Search models" loop shouldFilter={false}>
        <Command.Input
          value={query}
          onValueChange={setQuery}
          placeholder="Search, or type a model’s name"
          className="h-9 w-full border-b px-3 outline-none"
        />
        <Command.List label="Models" className="max-h-72 overflow-auto p-1">
          {providers?.map(({ name }) => (
            <ProviderModels key={name} name={name} query={query.trim()} value={value} onChange={pick} />
          ))}
        </Command.List>
      </Command>
    </Popover>
  );
}
