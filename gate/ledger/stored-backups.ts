// The backups that gates make unasked, in the private store.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Store } from '../../platform/store/store.ts';
import { HOUR_MS } from '../../schemas/values/dates.ts';
import { backUp } from './backup.ts';
import type { Ledger } from './ledger.ts';
import { identityOf } from './outbox.ts';

/** A restore forgets at most this much of the debits. Each backup reads the whole ledger. */
export const BACKUP_EVERY_MS = 6 * HOUR_MS;
const BACKUPS_KEPT = 8;

const folderOf = (ledgerId: string): string => `ledger/${ledgerId}/backups/`;
const numberOf = (key: string): number => Number.parseInt(key.slice(key.lastIndexOf('/') + 1), 10);

export async function newestBackup(
  store: Store,
  ledgerId: string,
): Promise<{ key: string; modifiedAt: Date } | undefined> {
  return (await store.list(folderOf(ledgerId))).at(-1);
}

/** Backups are numbered, not dated, so a clock that steps cannot change their order. */
export async function backUpIfDue(
  ledger: Ledger,
  store: Store,
  scratch: string,
  maxAgeMs = BACKUP_EVERY_MS,
): Promise<void> {
  const { id } = await ledger.query(identityOf);
  const held = await store.list(folderOf(id));
  const newest = held.at(-1);
  if (newest && Math.abs(Date.now() - newest.modifiedAt.getTime()) < maxAgeMs) return;
  const name = `${String(newest ? numberOf(newest.key) + 1 : 1).padStart(8, '0')}.jsonl.gz`;
  const file = join(scratch, name);
  try {
    await ledger.onOwnConnection((reader) => backUp(reader, file));
    await store.upload(folderOf(id) + name, file);
  } finally {
    await rm(file, { force: true });
  }
  await store.delete(held.slice(0, 1 - BACKUPS_KEPT).map(({ key }) => key));
}
