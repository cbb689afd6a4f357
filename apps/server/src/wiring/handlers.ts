// Each feature's handlers. A route that has none does not compile.

export { peopleHandlers } from '../features/accounts/people-routes.ts';
export { accountHandlers } from '../features/accounts/routes.ts';
export { alertHandlers } from '../features/alerts/routes.ts';
export { auditHandlers } from '../features/audit/routes.ts';
export { capHandlers } from '../features/caps/routes.ts';
export { chatHandlers } from '../features/chat/routes.ts';
export { customerHandlers } from '../features/customers/routes.ts';
export { exampleShopHandlers } from '../features/example-shop/routes.ts';
export { flowFileHandlers } from '../features/flow-files/routes.ts';
export { flowHandlers } from '../features/flows/routes.ts';
export { accessHandlers } from '../features/keys/routes.ts';
export { mailHandlers } from '../features/mail/routes.ts';
export { providerHandlers } from '../features/providers/routes.ts';
export { rerunHandlers } from '../features/reruns/routes.ts';
export { retentionHandlers } from '../features/retention/routes.ts';
export { runHandlers } from '../features/runs/routes.ts';
export { secretHandlers } from '../features/secrets/routes.ts';
export { secondFactorHandlers } from '../features/sign-in/second-factor-routes.ts';
export { ssoHandlers } from '../features/sign-in/sso-routes.ts';
export { testCaseHandlers } from '../features/test-cases/routes.ts';
export { mcpServerHandlers } from '../features/tools/kinds/mcp/routes.ts';
export { toolHandlers } from '../features/tools/routes.ts';
export { apiToolHandlers } from '../features/tools/studio-routes.ts';
export { usageHandlers } from '../features/usage/routes.ts';
export { workspaceHandlers } from '../features/workspaces/routes.ts';
export { triggerHandlers } from '../triggers/registry.ts';
