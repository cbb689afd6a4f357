import type { ConnectorId, connectors } from '@bridle/flow';
import type { z } from 'zod';
import type { ServerConnector } from './connector.ts';
import { databaseConnector } from './database.ts';

export const serverConnectors: { [Id in ConnectorId]: ServerConnector<z.output<(typeof connectors)[Id]['fields']>> } = {
  postgres: databaseConnector(['postgres', 'postgresql'], 5432),
  mysql: databaseConnector(['mysql', 'mariadb'], 3306),
};
