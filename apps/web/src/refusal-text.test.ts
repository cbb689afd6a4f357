import { ApiError } from '@bridle/sdk';
import { expect, test } from 'vitest';
import { refusalText } from './refusal-text.ts';

test.each([
  [
    'baseUrl: Write a URL, such as http://localhost:11434/v1.',
    'Base URL: Write a URL, such as http://localhost:11434/v1.',
  ],
  ['oauth2.clientId: This is required. origins[1]: Too long.', 'Client id: This is required. Origins: Too long.'],
  ['apiKey: This is required.', 'API key: This is required.'],
  ['A customer’s id goes in a header: up to 255.', 'A customer’s id goes in a header: up to 255.'],
])('%s', (detail, shown) => {
  expect(refusalText(new ApiError({ status: 400, title: '', code: 'invalid_request', detail }))).toBe(shown);
});
