import {
  compileTemplate,
  isProtected,
  type Reference,
  stringsIn,
  type Template,
  TemplateSyntaxError,
  type ToolBinding,
  type ToolSpec,
} from '@bridle/flow';

/** What flows read of the vault, as far as that is known before they run. */
export interface VaultUses {
  secrets: readonly string[];
  customerFields: readonly string[];
  /** Those of the fields that are read where the gate does not guard them, and so must be visible. */
  exposedFields: readonly string[];
  /** Each `{{ }}` of a tool that puts values of the vault, and no other data, through filters. */
  outputs: readonly Template[];
  injected: Readonly<NonNullable<ToolSpec['injected']>>;
}

/** What validation found in one flow. */
export interface FlowReads {
  readonly reads: readonly Reference[];
  readonly exposes: readonly string[];
  readonly bindings: readonly ToolBinding[];
}

export const noVaultUses: VaultUses = { secrets: [], customerFields: [], exposedFields: [], outputs: [], injected: [] };

function compiledAlone(source: string): Template[] {
  try {
    const output = compileTemplate(source, []);
    const references = output.references();
    return references.length > 0 && references.every(({ reference }) => isProtected(reference)) ? [output] : [];
  } catch (error) {
    // Braces in a quoted text or a raw block.
    if (error instanceof TemplateSyntaxError) return [];
    throw error;
  }
}

function filteredOutputs({ config }: ToolBinding): string[] {
  return [...stringsIn(config.with)]
    .flatMap(([, text]) => text.match(/\{\{(?:(?!\{\{).)*?\}\}/gs) ?? [])
    .filter((source) => source.includes('|'));
}

/** Of a flow together with its sub-flows, since what one of them sends may come back to another. */
export function vaultUsesOf(flows: readonly FlowReads[]): VaultUses {
  const reads = flows.flatMap((flow) => flow.reads);
  const namesUnder = (root: string): string[] => [
    ...new Set(reads.filter(([first]) => first === root).map(([, name]) => String(name))),
  ];
  const bindings = flows
    .flatMap((flow) => flow.bindings)
    .filter(({ secrets, customerFields }) => secrets.length + customerFields.length > 0);
  return {
    secrets: namesUnder('secrets'),
    customerFields: namesUnder('customer'),
    exposedFields: [...new Set(flows.flatMap((flow) => flow.exposes))],
    outputs: [...new Set(bindings.flatMap(filteredOutputs))].flatMap(compiledAlone),
    injected: bindings.flatMap(({ spec }) => spec.injected ?? []),
  };
}
