import type { RunContext } from './run-context.ts';

/**
 * Fails a run whose templates read a field that is not visible, before it does anything more. Reading the field as
 * missing would not do: a default or a condition would send the run the wrong way in silence.
 */
export async function failIfFieldIsHidden(run: RunContext): Promise<void> {
  const { owner, customer } = run.log.header;
  // A replay reads what was recorded, and shows it to nobody unless it asks a real model.
  if (customer === undefined || run.replay?.liveModel === false) return;
  const visible = await run.services.visibleFields(owner);
  const hidden = run.flow.uses.exposedFields.find((name) => !visible.includes(name));
  if (hidden === undefined) return;
  const detail = `A prompt or template of this flow reads customer.${hidden}, which is hidden. Mark it as visible under Customers, or publish a version that does not read it.`;
  run.fail({ code: 'customer_field_hidden', detail });
}
