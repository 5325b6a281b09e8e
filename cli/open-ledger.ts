import { existsSync, statSync } from 'node:fs';
import { Archive, LedgerSuperseded } from '../gate/ledger/archive.ts';
import type { Ledger } from '../gate/ledger/ledger.ts';
import { identityOf } from '../gate/ledger/outbox.ts';
import { assertNoOtherOwner, ownerOf, takeOwnership } from '../gate/ledger/ownership.ts';
import { BACKUP_EVERY_MS, backUpIfDue, newestBackup } from '../gate/ledger/stored-backups.ts';
import { assertOneNetwork } from '../gate/payments/assert-one-network.ts';
import { repeat } from '../platform/repeat.ts';
import { messageOf, UsageError } from '../schemas/errors.ts';
import { network } from '../schemas/service/payment-settings.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../schemas/values/dates.ts';
import type { Context } from './context.ts';

const ARCHIVE_POLL_MS = 10_000;
const BACKUP_POLL_MS = 10 * MINUTE_MS;
const BACKUP_OVERDUE_MS = BACKUP_EVERY_MS + HOUR_MS;

function explained(error: unknown): never {
  throw error instanceof LedgerSuperseded ? new UsageError(messageOf(error.cause)) : error;
}

/** Opening an empty file would start a new ledger without a word. */
function refuseTruncated({ ledgerLocation, keyDirectory }: Context): void {
  if (existsSync(ledgerLocation) && statSync(ledgerLocation).size === 0 && existsSync(keyDirectory)) {
    throw new UsageError(
      `${ledgerLocation} is an empty file, though a gate has run here, so the ledger was lost. ` +
        'Run almanac ledger restore. If nothing was ever sold, delete the file.',
    );
  }
}

/** The ledger that the private store belongs to. It writes nothing yet. */
export async function openLedgerInUse(context: Context): Promise<{ ledger: Ledger; archive: Archive }> {
  const { private: store } = await context.stores();
  refuseTruncated(context);
  const ledger = await context.openLedger();
  const { id } = await ledger.query(identityOf);
  const name = context.settings.get(network);
  await assertNoOtherOwner(store, name, id);
  const archive = new Archive(ledger, store, context.log);
  await archive.assertCurrent().catch(explained);
  // A store that no gate has taken may be the wrong one, where a record would be lost. It then waits for a gate.
  if ((await ownerOf(store, name)) === id) ledger.archive = archive;
  return { ledger, archive };
}

/** For a gate: the store is this ledger's from now on, and gets its backups until the context closes. */
export async function openLedgerToSell(context: Context): Promise<Ledger> {
  const { settings, clock, log } = context;
  const { private: store } = await context.stores();
  const { ledger, archive } = await openLedgerInUse(context);
  await assertOneNetwork(ledger, settings);
  const { id } = await ledger.query(identityOf);
  await takeOwnership(store, settings.get(network), id);
  ledger.archive = archive;
  const scratch = context.newScratch();
  if (await archive.hasLostRecords()) await backUpIfDue(ledger, store, scratch, 0);
  await archive.markStart(clock.now()).catch(explained);

  async function keepArchive(): Promise<void> {
    await assertNoOtherOwner(store, settings.get(network), id).catch((error) => {
      throw error instanceof UsageError ? ledger.refuse(new LedgerSuperseded(error.message)) : error;
    });
    await archive.sendUnsent();
    await archive.assertCurrent();
  }
  const chores = [
    repeat('Archiving the ledger', ARCHIVE_POLL_MS, log, keepArchive),
    repeat('Backing up the ledger', BACKUP_POLL_MS, log, () => backUpIfDue(ledger, store, scratch), 0),
  ];
  context.onClose(() => Promise.all(chores.map((chore) => chore.stop())));
  return ledger;
}

/** Only gates make backups, so one is overdue only if a gate has taken a call since it was due. */
async function isBackupOverdue(ledger: Ledger, madeAt: Date | undefined): Promise<boolean> {
  const dueMs = madeAt ? madeAt.getTime() + BACKUP_OVERDUE_MS : Date.now() - DAY_MS;
  if (dueMs > Date.now()) return false;
  const lastCall = await ledger.query((db) =>
    db.selectFrom('journal').select('at').where('endpoint', 'is not', null).orderBy('seq', 'desc').limit(1).execute(),
  );
  return lastCall.some(({ at }) => Date.parse(at) > dueMs);
}

/** For the operator: a note, or an error that says what is wrong. */
export async function checkLedger(context: Context): Promise<string> {
  const { private: store } = await context.stores();
  if (!context.hasLedger) {
    await assertNoOtherOwner(store, context.settings.get(network), '');
    return `none yet at ${context.ledgerLocation}`;
  }
  const { ledger } = await openLedgerInUse(context);
  await assertOneNetwork(ledger, context.settings);
  const backup = await newestBackup(store, (await ledger.query(identityOf)).id);
  const note = `${ledger.store}; ${backup ? `backed up ${backup.modifiedAt.toISOString()}` : 'no backup yet'}`;
  if (await isBackupOverdue(ledger, backup?.modifiedAt))
    throw new Error(`${note}. Gates take calls but make no backup; their logs say why`);
  return note;
}
