#!/usr/bin/env node
import { launch } from '../scripts/launcher/launch.js';

await launch('bridle', process.argv.slice(2));
