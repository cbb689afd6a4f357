import { z } from 'zod';
import { asText } from '../json/json.ts';
import { limits } from '../limits.ts';
import { defineTool } from './tool-spec.ts';

export const dateTime = defineTool({
  name: 'date_time',
  title: 'Date & Time',
  description: 'Gives the current date and time, or shifts, converts and formats a given one.',
  icon: 'calendar-clock',
  schema: z.strictObject({
    at: z
      .union([z.string(), z.number()])
      .optional()
      .describe('An ISO 8601 or RFC 2822 date, or Unix seconds. Now, if left out.'),
    add: z
      .union([z.string(), z.record(z.string(), z.number())])
      .optional()
      .describe('A duration to add, such as "P1DT2H", "-3 days" or {"months": 1}.'),
    timezone: z.string().optional().describe('An IANA zone such as Europe/Paris. UTC, if left out.'),
    format: z.string().optional().describe('A Luxon pattern, such as "cccc d LLLL yyyy, HH:mm".'),
  }),
  resultFields: ['iso', 'formatted'],
  isPure: true,
  example: { add: '1 day', timezone: 'Europe/Paris', format: 'cccc d LLLL yyyy' },
  summary: ({ at = 'now', timezone }) => `${asText(at)} ${asText(timezone)}`.trim(),
});

export const delay = defineTool({
  name: 'delay',
  title: 'Delay',
  description: 'Waits for a number of seconds.',
  icon: 'timer',
  schema: z.strictObject({ seconds: z.number().min(0).max(limits.delaySeconds).describe('How long to wait.') }),
  resultFields: [],
  example: { seconds: 1 },
  summary: ({ seconds }) => (seconds === undefined ? '' : `${asText(seconds)} s`),
});
