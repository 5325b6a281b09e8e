import type { Data } from '../../frame.ts';

/** How a pack's data stood on a past day. */
export interface SnapshotReader<Known = unknown> {
  /** A day has a snapshot if one of these sources was captured on it. */
  sources: readonly string[];
  /** The state at the end of that day. `known` is what the caller has read of that day already. */
  read(data: Data, date: string, known?: Known): Promise<Record<string, unknown>>;
  /** Whether what `read` gave says anything. By default it does if it has a list that is not empty. */
  hasData?(snapshot: Record<string, unknown>): boolean;
  /** Whether the day is published as a file, as it is by default. A gate answers for the others. */
  hasFile?(data: Data, date: string): boolean;
}
