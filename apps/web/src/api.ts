import { Client } from '@bridle/sdk';

/** The app's way to the server, under the browser's session. */
export const api = new Client();
