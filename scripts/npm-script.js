import { launch } from './launcher/launch.js';
import { stopWithNpm } from './launcher/stop-with-npm.js';

const [command = '', ...args] = process.argv.slice(2);
stopWithNpm();
await launch(command, args);
