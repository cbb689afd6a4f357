import { createContext } from 'react';

/** Lets the turn go on. It is there only while a single question holds up a turn that waits for Resume. */
export const ResumeContext = createContext<(() => void) | undefined>(undefined);
