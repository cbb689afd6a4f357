import { z } from 'zod';
import { asText } from '../json/json.ts';
import { defineNode, type StepPolicy } from './node-spec.ts';

export const note = defineNode<StepPolicy & { text: string }, object>({
  title: 'Note',
  description: 'A sticky note. It does nothing.',
  icon: 'sticky-note',
  isInert: true,
  config: z.strictObject({ text: z.string().max(20_000).default('').meta({ title: 'Text', widget: 'text' }) }),
  initial: { text: '' },
  ports: () => [],
  face: ({ text }) => ({ summary: asText(text) }),
  plan: () => ({}),
});
