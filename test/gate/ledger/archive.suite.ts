// One ledger to a private store, and what a restore remembers. It runs on each kind of ledger.

import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { ledgerCommand } from '../../../cli/commands/ledger.ts';
import { rotateKey } from '../../../cli/commands/rotate-key.ts';
import { token as tokenCommand } from '../../../cli/commands/token.ts';
import { Context } from '../../../cli/context.ts';
import { openLedgerToSell } from '../../../cli/open-ledger.ts';
import { grantCredits, holderOf, revokeToken } from '../../../gate/ledger/accounts.ts';
import { auditLedger } from '../../../gate/ledger/audit.ts';
import { addRecord, identityOf } from '../../../gate/ledger/outbox.ts';
import { newestBackup } from '../../../gate/ledger/stored-backups.ts';
import { sha256 } from '../../../platform/hash.ts';
import { temporaryDirectory } from '../../support/almanac.ts';
import { CATALOG } from '../../support/catalog.ts';
import { until } from '../../support/processes.ts';
import { decodeHeader, PROJECTION, startShop } from '../../support/shop.ts';

export function archiveSuite(newLedger) {
  const directory = temporaryDirectory();
  const contexts = [];
  const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  let shop;
  let restored;
  beforeAll(async () => {
    shop = await startShop({ env: await newLedger(), directory });
    const { id } = await shop.gate.ledger.query(identityOf);
    await until(() => newestBackup(shop.gate.warehouse.store, id), 'the first backup');
  });
  afterAll(async () => {
    for (const context of contexts) await context.close();
    await restored?.close();
    await shop.close();
    rmSync(directory, { recursive: true });
  });

  function contextWith(env) {
    contexts.push(new Context(CATALOG, shop.context.settings.with(env), { clock: shop.clock, log }));
    return contexts.at(-1);
  }
  async function run(command, env, given) {
    const printing = vi.spyOn(console, 'log').mockImplementation(() => undefined);
    const context = contextWith(env);
    return command({ settings: context.settings, open: async () => context, ...given }).finally(() =>
      printing.mockRestore(),
    );
  }
  const runLedger = (env, ...words) => run(ledgerCommand, env, { words, flags: {} });

  /** A deployment with no server: its settings, and the ledger and store of a gate that has made its first backup. */
  async function deployment(name) {
    const env = { ALMANAC_DATA: join(directory, name), ...(await newLedger()) };
    const context = contextWith(env);
    const ledger = await openLedgerToSell(context);
    const { private: store } = await context.stores();
    const { id } = await ledger.query(identityOf);
    await until(() => newestBackup(store, id), 'the first backup');
    return { env, ledger, store, grant: () => grantCredits(ledger, 1, 'alm', shop.clock.now()) };
  }
  async function restoredCopy(env) {
    const copy = { ...env, ...(await newLedger()) };
    await runLedger(copy, 'restore');
    return contextWith(copy).openLedger();
  }
  const entriesAfterRestore = async (env) => (await auditLedger(await restoredCopy(env))).entries;

  test('a record that read a token just before its revocation does not revive it', async () => {
    const { env, ledger, grant } = await deployment('raced');
    const [hash, now] = [sha256(await grant()), shop.clock.now()];
    const { token } = await holderOf(ledger, hash, now);
    await revokeToken(ledger, token, now);
    await ledger.archive.send(await ledger.transact((tx) => addRecord(tx, now.toISOString(), { tokens: [token] })));
    await expect(holderOf(await restoredCopy(env), hash, now)).rejects.toMatchObject({ code: 'token_revoked' });
  });

  test('a grant from a shell that names the ledger but not its store is still restored', async () => {
    const { env, ledger } = await deployment('bare-shell');
    await run(tokenCommand, { ...env, ALMANAC_DATA: join(directory, 'elsewhere') }, { flags: { credits: '5' } });
    await ledger.archive.sendUnsent();
    expect(await entriesAfterRestore(env)).toBe(1);
  });

  test('a gate that starts on an older copy of its store backs up what that copy lacks', async () => {
    const { env, store, grant } = await deployment('old-store');
    const older = { ...env, ALMANAC_PRIVATE_STORE: join(directory, 'copy-of-store') };
    cpSync(store.location, older.ALMANAC_PRIVATE_STORE, { recursive: true });
    await grant();
    await openLedgerToSell(contextWith(older));
    expect(await entriesAfterRestore(older)).toBe(1);
  });

  test('a ledger that was replaced while cut off from the store adds nothing to its successor’s records', async () => {
    const { env, store, grant } = await deployment('cut-off');
    const down = vi.spyOn(store, 'create').mockRejectedValue(new Error('The store is down'));
    await grant();
    const replaced = { ...env, ...(await newLedger()) };
    await runLedger(replaced, 'restore');
    const successor = await openLedgerToSell(contextWith(replaced));
    down.mockRestore();
    shop.clock.advance(60_000);
    await expect(grant()).rejects.toMatchObject({ code: 'ledger_superseded' });
    await successor.archive.assertCurrent();
  });

  test('a command on a ledger or on keys that the gates do not use says so', async () => {
    const { env, grant } = await deployment('mistaken');
    const [other, stale] = [
      { ...env, ...(await newLedger()) },
      { ...env, ...(await newLedger()) },
    ];
    await contextWith(other).openLedger();
    await runLedger(stale, 'restore');
    await grant();
    for (const [mistaken, cause] of [
      [other, 'belongs to another ledger'],
      [stale, 'holds changes that this ledger lacks'],
    ]) {
      await expect(runLedger(mistaken, 'approve', `0x${'ab'.repeat(32)}`)).rejects.toThrow(cause);
      expect([await runLedger(mistaken, 'audit'), log.warn.mock.lastCall]).toEqual([
        0,
        [expect.stringContaining(cause)],
      ]);
    }
    await expect(run(rotateKey, env)).rejects.toThrow('There are no keys');
    expect(existsSync(contextWith(env).keyDirectory)).toBe(false);
  });

  test('a gate with a ledger of its own refuses a private store that has one', async () => {
    const own = { ALMANAC_DATA: join(directory, 'second'), ALMANAC_PRIVATE_STORE: shop.gate.warehouse.store.location };
    await expect(openLedgerToSell(contextWith({ ...own, ...(await newLedger()) }))).rejects.toThrow(
      /belongs to another ledger.*ALMANAC_LEDGER_URL/,
    );
  });

  test('a purchase goes through while the private store is down, and its record follows', async () => {
    const { ledger, warehouse } = shop.gate;
    const unsent = () => ledger.query((db) => db.selectFrom('outbox').select('number').execute());
    const down = vi.spyOn(warehouse.store, 'create').mockRejectedValue(new Error('The store is down'));
    expect((await shop.buy(await shop.chain.newWallet(1), 1)).status).toBe(200);
    expect(await unsent()).not.toEqual([]);
    down.mockRestore();
    await ledger.archive.sendUnsent();
    expect(await unsent()).toEqual([]);
  });

  test('a restore from the backup that nobody asked for forgets only debits, and the old ledger stops', async () => {
    const [buyer, revoker, recoverer, caller] = [
      await shop.chain.newWallet(5),
      await shop.chain.newWallet(5),
      await shop.chain.newWallet(5),
      await shop.chain.newWallet(5),
    ];
    const purchase = await shop.pay(buyer, 2);
    const bought = (await shop.post('confirm', purchase)).body;
    await shop.paid(PROJECTION, { token: bought.token });
    const revoked = (await shop.buy(revoker, 1)).body.token;
    await shop.paid('/api/payment/revoke', { token: revoked, method: 'POST' });
    const replaced = (await shop.buy(recoverer, 1)).body.token;
    await shop.post('trial-credits', await shop.signed(recoverer, 'trial-credits'));
    const recovered = (await shop.recover(recoverer)).body;
    const served = await shop.get(PROJECTION, { headers: await shop.authorize(caller, PROJECTION) });
    const settlement = decodeHeader(served.headers.get('payment-response')).transaction;
    const unconfirmed = await shop.pay(buyer, 1);

    const env = await newLedger();
    await runLedger(env, 'restore');
    await runLedger(env, 'approve', settlement);
    await runLedger(env, 'approve', purchase.tx_hash);
    restored = await startShop({
      chain: shop.chain,
      directory,
      sample: null,
      env: { ...env, ALMANAC_WALLET: shop.seller.address },
    });
    const balances = [bought.token, revoked, replaced, recovered.token, shop.token].map(restored.balanceOf);
    expect((await Promise.all(balances)).map(({ balance, error }) => balance ?? error)).toEqual([
      bought.balance,
      'token_revoked',
      'token_revoked',
      recovered.balance,
      100_000,
    ]);
    expect((await restored.recover(caller, { tx_hash: settlement })).body.balance).toBe(0);
    expect((await restored.recover(buyer, { tx_hash: purchase.tx_hash })).body.balance).toBe(bought.balance);
    expect(await restored.faults()).toEqual([]);

    const late = await shop.post('confirm', unconfirmed);
    expect([late.body.error, late.body.token]).toEqual(['ledger_superseded', undefined]);
    expect((await shop.paid(PROJECTION)).body.error).toBe('ledger_superseded');
    expect((await shop.get('/readyz')).status).toBe(503);
  });

  test('an old copy of the ledger is refused at its start', async () => {
    const copy = await newLedger();
    await runLedger(copy, 'restore');
    await grantCredits(restored.gate.ledger, 1, 'alm', shop.clock.now());
    await expect(openLedgerToSell(contextWith(copy))).rejects.toThrow('holds changes that this ledger lacks');
  });
}
