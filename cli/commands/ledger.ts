import { join } from 'node:path';
import { auditLedger } from '../../gate/ledger/audit.ts';
import { backUp } from '../../gate/ledger/backup.ts';
import { type Ledger, PATIENT_TIMEOUT_MS } from '../../gate/ledger/ledger.ts';
import { ownerOf } from '../../gate/ledger/ownership.ts';
import { approveTransfer } from '../../gate/ledger/recovery.ts';
import { REPORT_COLUMNS, revenueReport } from '../../gate/ledger/report.ts';
import { restore } from '../../gate/ledger/restore.ts';
import { newestBackup } from '../../gate/ledger/stored-backups.ts';
import { auditClaims } from '../../gate/payments/audit-claims.ts';
import { openSeller } from '../../gate/payments/seller.ts';
import { toCsv } from '../../platform/text/csv.ts';
import { messageOf, UsageError } from '../../schemas/errors.ts';
import { network } from '../../schemas/service/payment-settings.ts';
import { transactionHash } from '../../schemas/service/payments.ts';
import type { Invocation, Run } from '../command.ts';
import type { Context } from '../context.ts';
import { openLedgerInUse } from '../open-ledger.ts';
import { tableOf } from '../table.ts';

type Action = (given: {
  ledger: Ledger;
  context: Context;
  word: string;
  flags: Invocation['flags'];
}) => Promise<number | undefined> | Promise<void>;

async function downloadNewestBackup(context: Context): Promise<string> {
  const { private: store } = await context.stores();
  const name = context.settings.get(network);
  const id = await ownerOf(store, name);
  const backup = id && (await newestBackup(store, id));
  if (!backup) throw new UsageError(`${store.location} holds no backup of a ledger on ${name}. Name a backup's FILE.`);
  const file = join(context.newScratch(), 'backup.jsonl.gz');
  await store.download(backup.key, file);
  return file;
}

const ACTIONS: Record<string, { takes?: string; run: Action }> = {
  audit: {
    async run({ ledger, context }) {
      const { faults, entries, claims, openClaims } = await auditLedger(ledger);
      const seller = await openSeller(context.settings);
      if (seller) faults.push(...(await auditClaims(seller, claims)));
      else if (claims.length > 0)
        context.log.warn('To check the payments against the chain, set ALMANAC_WALLET and ALMANAC_RPC_URL');
      for (const fault of faults) console.log(fault);
      const verdict = faults.length === 0 ? 'Clean' : `${faults.length} faults`;
      console.log(
        `${verdict}: ${entries} entries, ${claims.length} payments${seller || claims.length === 0 ? '' : ' (not checked on the chain)'}, ${openClaims} still open`,
      );
      return faults.length === 0 ? 0 : 1;
    },
  },
  report: {
    async run({ ledger, flags }) {
      const rows = await revenueReport(ledger);
      process.stdout.write(flags.csv ? toCsv(REPORT_COLUMNS, rows) : `${tableOf(rows)}\n`);
    },
  },
  backup: {
    takes: 'FILE',
    async run({ ledger, word }) {
      await backUp(ledger, word);
      console.log(`Wrote ${word}`);
    },
  },
  restore: {
    async run({ ledger, word, context }) {
      const { private: store } = await context.stores();
      const file = word || (await downloadNewestBackup(context));
      const { replayed, missing, isArchived } = await restore(ledger, file, store, context.settings.get(network));
      if (!isArchived)
        context.log.warn(`${store.location} has no records of this ledger, so nothing after the backup is known`);
      if (missing > 0) context.log.warn(`${missing} records never reached ${store.location}, and are not restored`);
      console.log(
        `Restored ${word || 'the newest backup'}, and ${replayed} later records. ` +
          'Unclaimed transfers made before a gate next starts need almanac ledger approve.',
      );
    },
  },
  approve: {
    takes: 'TX',
    async run({ ledger, word, context }) {
      const { data: txHash, error } = transactionHash.safeParse(word);
      if (!txHash) throw new UsageError(`The transaction hash ${error?.issues[0]?.message}`);
      await ledger.query((db) => approveTransfer(db, txHash, context.clock.now().toISOString()));
      console.log(`Its sender can now recover ${txHash}`);
    },
  },
};

export const ledgerCommand: Run = async ({ words: [name = '', word = ''], flags, open }) => {
  const action = Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined;
  if (!action) throw new UsageError(`almanac ledger takes one of: ${Object.keys(ACTIONS).join(', ')}`);
  if (action.takes && !word) throw new UsageError(`Usage: almanac ledger ${name} ${action.takes}`);
  const context = await open();
  if (name !== 'restore') context.assertLedgerExists();
  const ledger = await context.openLedger(PATIENT_TIMEOUT_MS);
  if (name !== 'restore') {
    // A rehearsal's ledger can still be read, and so can any while the store is down.
    await openLedgerInUse(context).catch((error) => {
      if (name === 'approve') throw error;
      context.log.warn(`This may not be the ledger that the gates use. ${messageOf(error)}`);
    });
  }
  return (await action.run({ ledger, context, word, flags })) ?? 0;
};
