import { createContext } from 'react';

/** The id of the run whose steps are in view. */
export const RunIdContext = createContext<string | undefined>(undefined);
