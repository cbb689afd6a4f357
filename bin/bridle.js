#!/usr/bin/env node
import { launch } from '../scripts/launcher/launch.js';
import { stopWithNpm } from '../scripts/launcher/stop-with-npm.js';

// Only npx: a package's own script may mean to leave a server running in the background.
if (process.env.npm_lifecycle_event === 'npx' && process.env.npm_lifecycle_script?.match(/^\W?bridle\b/)) stopWithNpm();
await launch('bridle', process.argv.slice(2));
