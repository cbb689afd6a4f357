export { renameNode, renameNodes } from '@bridle/flow';
