// Brings dist/python up to date, and builds nothing else. The sandbox calls this when it runs from its sources.
import { root } from '../launcher/paths.js';
import { pythonImage } from '../launcher/python-image.js';
import { runChangedSteps } from '../launcher/steps.js';

await runChangedSteps(root, pythonImage);
