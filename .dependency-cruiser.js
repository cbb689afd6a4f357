const belowEngine = ['tools', 'models', 'sandbox', 'egress', 'threads', 'scan', 'flow'];
const inBrowser = ['sdk', 'api', 'scan', 'flow'];
const allPackages = ['store', 'engine', 'importers', ...new Set([...inBrowser, ...belowEngine])];

/** The rooms that each room may import. */
const rooms = {
  cli: ['server', ...allPackages],
  server: allPackages,
  web: inBrowser,
  sdk: ['api', 'flow'],
  store: ['engine', 'tools', 'api', 'scan', 'flow'],
  importers: ['tools', 'egress', 'threads', 'api', 'flow'],
  engine: belowEngine,
  tools: ['sandbox', 'egress', 'threads', 'flow'],
  models: ['egress', 'flow'],
  sandbox: ['threads', 'flow'],
  egress: ['flow'],
  threads: ['flow'],
  api: ['scan', 'flow'],
  scan: ['flow'],
  flow: [],
};

const anyRoom = '^(apps|packages)/';
const testCode = '\\.test\\.tsx?$|/testing/';

/** @type {(...names: string[]) => string} */
const inside = (...names) => `${anyRoom}(${names.join('|')})/`;

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    ...Object.entries(rooms).map(([room, allowed]) => ({
      name: `${room}-imports-${allowed.length > 0 ? `only-${allowed.join('-')}` : 'no-room'}`,
      from: { path: inside(room) },
      to: { path: anyRoom, pathNot: inside(room, ...allowed) },
    })),
    {
      name: 'new-room-needs-a-rule',
      from: { path: anyRoom, pathNot: inside(...Object.keys(rooms)) },
      to: { path: anyRoom },
    },
    {
      name: 'store-imports-only-types-of-engine-and-tools',
      from: { path: inside('store'), pathNot: testCode },
      to: { path: inside('engine', 'tools'), pathNot: 'for-stores', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'browser-code-imports-no-node-module',
      from: { path: `${inside('web', ...inBrowser)}src/`, pathNot: testCode },
      to: { dependencyTypes: ['core'] },
    },
    { name: 'product-imports-no-test-code', from: { path: anyRoom, pathNot: testCode }, to: { path: testCode } },
    // Imports of types are erased, so they cannot disturb the order in which modules load.
    { name: 'no-cycles', from: {}, to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } } },
    { name: 'imports-resolve', from: {}, to: { couldNotResolve: true } },
  ].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
