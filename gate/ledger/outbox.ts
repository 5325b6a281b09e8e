// What a restore must not forget. A record commits with its transaction, and is then copied to the private store.
import type { Insertable } from 'kysely';
import type { ClaimRow } from './claim-tables.ts';
import type { AccountRow, Db, JournalRow, Tables, TokenRow } from './tables.ts';
import type { WalletRow } from './wallet-tables.ts';
import type { WatchRow } from './watch-tables.ts';

export const RECORD_FORMAT = 1;

/** Rows as one transaction left them, and its journal entries. */
export interface Changes {
  accounts?: AccountRow[];
  tokens?: TokenRow[];
  wallets?: WalletRow[];
  claims?: ClaimRow[];
  watches?: WatchRow[];
  entries?: Insertable<JournalRow>[];
  /** Marks a gate's start. It is random, so two copies of a ledger never write the same record. */
  start?: string;
}

export interface ArchiveRecord extends Changes {
  format: number;
  at: string;
}

export interface Outgoing {
  ledgerId: string;
  number: number;
  record: string;
}

export interface Touched {
  wallets: string[];
  accounts: string[];
  /** Of `accounts`, the new ones. */
  opened: string[];
  at: string;
}

/** The rows of the wallets and accounts that a transaction has locked. */
export async function rowsOf(tx: Db, touched: Touched): Promise<Changes> {
  const where = async <Row>(values: string[], select: () => { execute(): Promise<Row[]> }): Promise<Row[]> =>
    values.length > 0 ? select().execute() : [];
  const wallets = await where(touched.wallets, () =>
    tx.selectFrom('wallets').selectAll().where('address', 'in', touched.wallets),
  );
  const ids = [...touched.accounts, ...wallets.flatMap(({ account_id }) => account_id ?? [])];
  return {
    wallets,
    accounts: await where(ids, () => tx.selectFrom('accounts').selectAll().where('id', 'in', ids)),
    tokens: await where(ids, () => tx.selectFrom('tokens').selectAll().where('account_id', 'in', ids)),
    claims: await where(touched.wallets, () =>
      tx.selectFrom('claims').selectAll().where('wallet', 'in', touched.wallets).where('updated_at', '=', touched.at),
    ),
    watches: await where(touched.opened, () =>
      tx.selectFrom('watches').selectAll().where('owner', 'in', touched.opened),
    ),
  };
}

/** Call it last in a transaction: records are numbered without gaps, so it makes all others wait for the commit. */
export async function addRecord(tx: Db, at: string, changes: Changes): Promise<Outgoing> {
  const { id, last_record } = await tx
    .updateTable('identity')
    .set((column) => ({ last_record: column('last_record', '+', 1) }))
    .returningAll()
    .executeTakeFirstOrThrow();
  const row = { number: last_record, record: JSON.stringify({ format: RECORD_FORMAT, at, ...changes }) };
  await tx.insertInto('outbox').values(row).execute();
  return { ledgerId: id, ...row };
}

export function identityOf(db: Db): Promise<{ id: string; last_record: number }> {
  return db.selectFrom('identity').selectAll().executeTakeFirstOrThrow();
}

export function oldestUnsent(db: Db): Promise<Tables['outbox'] | undefined> {
  return db.selectFrom('outbox').selectAll().orderBy('number').limit(1).executeTakeFirst();
}

export async function unsentRecords(db: Db): Promise<Outgoing[]> {
  const { id } = await identityOf(db);
  const rows = await db.selectFrom('outbox').selectAll().orderBy('number').execute();
  return rows.map((row) => ({ ledgerId: id, ...row }));
}
