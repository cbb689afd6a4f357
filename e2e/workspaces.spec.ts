import type { Page } from '@playwright/test';
import { apiAt } from './support/account.ts';
import { answeringFlow, publish } from './support/answering-flow.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/shop.ts';
import { ownWorkspace } from './support/team.ts';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const rail = (page: Page) => page.getByRole('navigation', { name: 'Main' }).getByRole('link');
const switcher = (page: Page) => button(page, /^Workspace: /);

test('one person makes a second workspace, and two tabs never cross @own-server', async ({
  page,
  bridle,
  signedIn,
}) => {
  const own = await ownWorkspace(signedIn.api);
  await signedIn.api('PUT', '/api/flows/answer', { ...answeringFlow('a'), name: 'Of my own' });
  await page.goto('/');
  await expect(page.getByText('Of my own')).toBeVisible();
  await expect(page).toHaveURL('/flows');

  const second = await page.context().newPage();
  await second.goto('/flows');
  await switcher(second).click();
  await second.getByRole('menuitem', { name: 'New workspace' }).click();
  await second.getByLabel('Name').fill('Staging');
  await button(second, 'Create workspace').click();
  await expect(second).toHaveURL(/\/w\/wsp_\w+\/flows$/);
  await expect(second).toHaveTitle('Flows · Staging · Bridle');
  const staging = second.url().split('/')[4] as string;
  const inStaging = apiAt(bridle.url, await bridle.cli(['key', 'create', signedIn.email, '--workspace', staging]));
  await publish(inStaging, 'answer', { ...answeringFlow('b'), name: 'Of staging' });
  // The first tab stays where it was, and now says so.
  await expect(page).toHaveURL(`/w/${own}/flows`);
  await expect(rail(page).filter({ hasText: 'Runs' })).toHaveAttribute('href', `/w/${own}/runs`);

  await second.goto(`/w/${staging}/flows/answer/endpoint`);
  const description = await second.locator('a[href*="answer/openapi.json"]').getAttribute('href');
  expect(await (await second.request.get(description as string)).text()).toContain('Of staging');

  // An address of before there were workspaces means the person's own, and the front door the last used.
  await second.goto('/');
  await expect(second.getByText('Of staging')).toBeVisible();
  await second.goto('/flows/answer/versions');
  await expect(second).toHaveURL(`/w/${own}/flows/answer/versions`);

  await second.goto('/runs');
  await switcher(second).click();
  await expectAccessible(second, 'the switcher');
  await second.getByRole('menuitemradio', { name: 'Staging' }).click();
  await expect(second).toHaveURL(`/w/${staging}/runs`);

  await second.context().clearCookies();
  await second.goto(`/w/${staging}/flows/answer/endpoint?way=schedules`);
  await second.getByLabel('Email').fill(signedIn.email);
  await second.getByLabel('Password').fill(signedIn.password);
  await button(second, 'Sign in').click();
  await expect(second).toHaveURL(`/w/${staging}/flows/answer/endpoint?way=schedules`);

  await second.goto(`/w/${staging}/settings/workspace`);
  await second.getByRole('textbox', { name: 'Name' }).fill('Trial');
  await button(second, 'Rename').click();
  await expect(switcher(second)).toHaveText('Trial');
  await expectAccessible(second, 'a workspace’s settings');
});
