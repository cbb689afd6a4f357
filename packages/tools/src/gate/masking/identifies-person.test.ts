import { expect, test } from 'vitest';
import { identifiesPerson } from './identifies-person.ts';

test.each([
  'ann@example.com',
  '+47 912 34 567',
  '(415) 555-0132',
  '4155550132',
  '078-05-1120',
  'DE89370400440532013000',
  'GB29 NWBK 6016 1331 9268 19',
  'QQ 12 34 56 C',
  'cus_48213',
  'cus_NffrFeUfNV2Hib',
  'U024BE7LH',
  'ACC12345',
  '3f2b8c1e-9d4a-4f6b-8a3c-2e7d5b9c1f04',
  '221B Baker Street',
  'Hauptstraße 5, 10115 Berlin',
  '203.0.113.7',
])('%s identifies a person', (value) => expect(identifiesPerson('other', value)).toBe(true));

test.each([
  'Business',
  'Business Plus',
  'Henderson',
  'EUR',
  'en-GB',
  'Europe/Oslo',
  'true',
  '東京',
  '42',
  '25000',
  '2024-03-01',
  '01.03.2024',
  '3/1/24',
  '20240301',
  '2024-03-01T09:30:00Z',
  '3 March 2024',
  '2024-Q1',
  '2024-2025',
  '1,200.00',
  '1234567.89',
  '1.234.567,89',
  '1 000 000',
  'EUR 120000',
  '120000EUR',
  '$120000',
  '10000GB',
  'pro_2024',
  'enterprise-2024-01-15',
  'v2.10.31415',
  'Premium 100',
  'BusinessPlusAnnual',
])('%s does not', (value) => expect(identifiesPerson('other', value)).toBe(false));

test('where the form leaves it open, the field’s name decides', () => {
  const byName = (value, ...names) => names.map((name) => identifiesPerson(name, value));
  expect(byName('1700000000', 'phone', 'created_at', 'creditLimit')).toEqual([true, false, false]);
  expect(byName('48213', 'account_id', 'seats')).toEqual([true, false]);
  expect(byName('Solbakken 12', 'address', 'plan')).toEqual([true, false]);
});
