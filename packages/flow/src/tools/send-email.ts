import { z } from 'zod';
import { asText } from '../json/json.ts';
import { defineTool } from './tool-spec.ts';

export const sendEmail = defineTool({
  name: 'send_email',
  title: 'Send Email',
  description: 'Sends an email.',
  icon: 'mail',
  schema: z.strictObject({
    to: z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]).describe('One address, or several.'),
    subject: z.string().describe('The subject line.'),
    text: z.string().optional().describe('The message as plain text.'),
    html: z.string().optional().describe('The message as HTML.'),
  }),
  resultFields: ['messageId', 'rejected'],
  timeout: 60,
  reaches: 'recipients',
  takes: ['customer'],
  example: { to: 'you@example.com', subject: 'Hello from Bridle', text: 'It works.' },
  effect: () => 'write',
  encodings: () => ({ to: 'address', html: 'html' }),
  alsoRequires: ({ html }) => (html === undefined ? ['text'] : []),
  summary: ({ to }) => (to === undefined ? '' : `to ${asText(to)}`),
});
