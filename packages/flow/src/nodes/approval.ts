import { z } from 'zod';
import { anyJson, asText } from '../json/json.ts';
import { limits } from '../limits.ts';
import { compileTemplate } from '../templates/template.ts';
import { defineNode } from './node-spec.ts';
import type { Port } from './ports.ts';

export const approvedPort: Port = { id: 'approved', label: 'Approved' };
export const declinedPort: Port = { id: 'declined', label: 'Declined or expired' };

export const approval = defineNode({
  title: 'Approval',
  description: 'Waits for a person to approve or decline.',
  icon: 'hand',
  config: z.strictObject({
    message: z.string().min(1, 'Write what the person is asked').meta({ title: 'Message', widget: 'template' }),
    attachments: anyJson.optional().meta({
      title: 'Attachments',
      description: 'A file or a list of them, for the person to look at.',
      widget: 'files',
    }),
    timeout: z
      .number()
      .positive()
      .max(limits.longestApprovalSeconds)
      .default(24 * 3600)
      .meta({ title: 'Timeout (s)', description: 'With no answer by then, it counts as declined.' }),
  }),
  initial: { message: 'May this run go on?' },
  ports: () => [approvedPort, declinedPort],
  face: ({ message }) => ({ summary: asText(message) }),
  fields: () => ['port', 'expired', 'by', 'reason'],
  plan: ({ message, attachments = null, timeout }, check) => ({
    timeout,
    message: check.template(() => compileTemplate(message, ['message'], 'text')),
    attachments: check.template(() => compileTemplate(attachments, ['attachments'])),
  }),
});
