import type { Insertable } from 'kysely';
import { Book, type Entry } from './book.ts';
import type { Ledger } from './ledger.ts';
import type { ArchiveRecord } from './outbox.ts';
import { takeBack } from './purchases.ts';
import type { Db, Tables } from './tables.ts';

async function upsert(tx: Db, table: keyof Tables, key: string, row: object, change = row): Promise<void> {
  await tx
    .insertInto(table)
    .values(row as Insertable<Tables[typeof table]>)
    .onConflict((conflict) => conflict.column(key as never).doUpdateSet(change))
    .execute();
}

/** Does again what a record tells of. Balances come from its entries, since the debits between records are unknown. */
export async function replayRecord(ledger: Ledger, tx: Db, record: ArchiveRecord): Promise<void> {
  const { accounts = [], tokens = [], wallets = [], claims = [], watches = [], entries = [] } = record;
  for (const account of accounts) {
    const { id, gathered_into } = account;
    const empty = { ...account, balance: 0, trial_credits: 0, total_purchased: 0, total_spent: 0 };
    await upsert(tx, 'accounts', 'id', empty, { gathered_into });
    if (gathered_into) await tx.updateTable('watches').set({ owner: gathered_into }).where('owner', '=', id).execute();
  }
  // A record also holds tokens that it had not locked, which an earlier record may have revoked meanwhile.
  for (const token of tokens)
    await upsert(tx, 'tokens', 'hash', token, token.revoked_at ? token : { expires_at: token.expires_at });
  for (const wallet of wallets) await upsert(tx, 'wallets', 'address', wallet);
  for (const claim of claims) await upsert(tx, 'claims', 'id', claim);
  for (const watch of watches) await upsert(tx, 'watches', 'id', watch);

  await Book.within(ledger, tx, record.at, async (book) => {
    await book.lock(accounts.map(({ id }) => id));
    for (const { account_id, ...entry } of entries) {
      const account = book.locked(account_id);
      if (entry.kind === 'merge') {
        if (entry.credits < 0) book.merge(account, book.locked(entry.reference as string));
      } else if (entry.credits < 0) {
        const credits = Math.max(entry.credits, account.trial_credits - account.balance);
        takeBack(book, account, { ...entry, credits } as Entry);
      } else book.post(account, entry as Entry);
    }
  });
}
