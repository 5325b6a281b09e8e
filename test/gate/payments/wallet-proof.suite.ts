// Who may claim a transfer, when a stranger can quote for any wallet. Part of the purchases suite, whose shop it uses.
import { privateKeyToAccount } from 'viem/accounts';
import { beforeAll, expect, test } from 'vitest';
import { MINUTE_MS } from '../../../schemas/values/dates.ts';
import { PROJECTION } from '../../support/shop.ts';

const [PAYER, STRANGER] = ['203.0.113.7', '198.51.100.9'];
const CONTESTED = [409, 'quote_contested'];
const UNSIGNED = [403, 'signature_required'];
const outcome = ({ status, body }) => [status, body.error];

export function walletProofSuite(openedShop) {
  let shop;
  beforeAll(() => {
    shop = openedShop();
  });
  const newWallet = () => shop.chain.newWallet(100);
  const send = (wallet, usd = 1) => shop.chain.transfer(wallet.key, shop.seller.address, usd);
  const confirm = (nonce, tx_hash, token) =>
    shop.post('confirm', { nonce, tx_hash }, token && { authorization: `Bearer ${token}` });
  async function quoteFrom(ip, wallet, proof) {
    const order = { amount_usd: 1, sender_wallet: wallet.address, ...proof };
    return (await shop.post('buy-credits', order, { 'x-forwarded-for': ip })).body.memo;
  }
  const signedQuote = async (wallet) => quoteFrom(PAYER, wallet, await shop.signed(wallet, 'buy-credits'));

  test('unsigned quotes from two addresses claim nothing, by confirm or by header, and the wallet recovers it all', async () => {
    const wallet = await newWallet();
    const memos = [await quoteFrom(STRANGER, wallet), await quoteFrom(PAYER, wallet)];
    const tx_hash = await send(wallet, 5);
    for (const memo of memos) {
      const byHeader = await shop.get(PROJECTION, { headers: { 'x-payment-tx': tx_hash, 'x-payment-quote': memo } });
      expect([outcome(await confirm(memo, tx_hash)), outcome(byHeader)]).toEqual([CONTESTED, CONTESTED]);
      expect(byHeader.body.message).toContain('/api/payment/recover');
    }
    expect((await shop.recover(wallet, { tx_hash })).body).toMatchObject({ credits: 325, balance: 325 });
  });

  test('a quote that was open at the transfer contests it after it has expired, or has claimed another', async () => {
    const [slow, busy] = [await newWallet(), await newWallet()];
    await quoteFrom(PAYER, slow);
    shop.clock.advance(20 * MINUTE_MS);
    const patient = await quoteFrom(STRANGER, slow);
    const late = await send(slow);
    shop.clock.advance(20 * MINUTE_MS);
    expect(outcome(await confirm(patient, late))).toEqual(CONTESTED);

    const own = await quoteFrom(PAYER, busy);
    const first = await send(busy);
    const strangers = await quoteFrom(STRANGER, busy);
    const second = await send(busy);
    expect((await confirm(own, first)).body.credits).toBe(100);
    expect(outcome(await confirm(strangers, second))).toEqual(CONTESTED);
  });

  test('a quote that had expired or was used, came later, or came from the same address contests nothing', async () => {
    const wallet = await newWallet();
    await quoteFrom(STRANGER, wallet);
    shop.clock.advance(31 * MINUTE_MS);
    expect((await confirm(await quoteFrom(PAYER, wallet), await send(wallet))).status).toBe(200);
    await quoteFrom('2001:db8::1', wallet);
    const memo = await quoteFrom('2001:db8::2', wallet);
    const tx_hash = await send(wallet);
    await quoteFrom(STRANGER, wallet);
    expect((await confirm(memo, tx_hash)).status).toBe(200);
  });

  test('a wallet that has ever signed a quote or a recovery is safe from unsigned quotes, but a trial changes nothing', async () => {
    const [quoter, recoverer, trier] = [await newWallet(), await newWallet(), await newWallet()];
    const [strangers, own] = [await quoteFrom(STRANGER, quoter), await signedQuote(quoter)];
    const tx_hash = await send(quoter);
    expect(outcome(await confirm(strangers, tx_hash))).toEqual(UNSIGNED);
    expect((await confirm(own, tx_hash)).body.credits).toBe(100);
    await shop.recover(recoverer, { tx_hash: await send(recoverer) });
    await shop.post('trial-credits', await shop.signed(trier, 'trial-credits'));
    shop.clock.advance(31 * MINUTE_MS);
    const later = [];
    for (const wallet of [quoter, recoverer, trier]) later.push(outcome(await shop.buy(wallet, 1)));
    expect(later).toEqual([UNSIGNED, UNSIGNED, [200, undefined]]);
  });

  test('a live token of the wallet settles any doubt, topped up or only shown, and no other token does', async () => {
    const wallet = await newWallet();
    const { token: ended } = (await shop.buy(wallet, 1)).body;
    const { token } = (await shop.recover(wallet)).body;
    await Promise.all([quoteFrom(STRANGER, wallet), signedQuote(wallet)]);
    expect((await confirm(await quoteFrom(PAYER, wallet), await send(wallet), token)).body.balance).toBe(150);

    const headers = { 'x-payment-quote': await quoteFrom(PAYER, wallet), 'x-payment-tx': await send(wallet) };
    const showing = (shown) => shop.paid(PROJECTION, { token: shown, headers });
    for (const shown of [ended, shop.token, 'not a token']) expect(outcome(await showing(shown))).toEqual(UNSIGNED);
    expect((await showing(token)).body.billing.credits_remaining).toBe(49);
    expect((await shop.balanceOf(token)).balance).toBe(150);
  });

  test('a trial token settles no doubt, since another service can pass on the signature that gets one', async () => {
    const wallet = await newWallet();
    const { token } = (await shop.post('trial-credits', await shop.signed(wallet, 'trial-credits'))).body;
    const [strangers, own] = [await quoteFrom(STRANGER, wallet), await signedQuote(wallet)];
    const tx_hash = await send(wallet);
    const shown = await shop.paid(PROJECTION, {
      token,
      headers: { 'x-payment-quote': strangers, 'x-payment-tx': tx_hash },
    });
    expect([outcome(shown), outcome(await confirm(strangers, tx_hash, token))]).toEqual([UNSIGNED, UNSIGNED]);
    expect((await confirm(own, tx_hash)).body.credits).toBe(100);
  });

  test('a recovery with a memo replaces the token of that quote alone, and only for its wallet', async () => {
    const [wallet, other] = [await newWallet(), await newWallet()];
    const memo = await signedQuote(wallet);
    const lost = (await confirm(memo, await send(wallet, 5))).body.token;
    const kept = (await confirm(await signedQuote(wallet), await send(wallet))).body.token;
    expect(outcome(await shop.recover(other, { memo }))).toEqual([404, 'not_found']);
    const lostAgain = (await shop.recover(wallet, { memo })).body.token;
    const { token, ...grant } = (await shop.recover(wallet, { memo })).body;
    expect(grant).toMatchObject({ credits: 325, balance: 325, tx_amount_usd: 5 });
    const states = await Promise.all([lost, lostAgain, token, kept].map(shop.balanceOf));
    expect(states.map(({ error, balance }) => error ?? balance)).toEqual(['token_revoked', 'token_revoked', 325, 50]);

    await shop.recover(wallet);
    expect(outcome(await shop.recover(wallet, { memo }))).toEqual([404, 'not_found']);
  });

  test('every signed message takes a time as Python writes it, and a refusal names the line at fault', async () => {
    const wallet = await newWallet();
    const timestamp = shop.clock.now().toISOString().replace('Z', '123+00:00');
    const order = { amount_usd: 1, sender_wallet: wallet.address };
    for (const [action, line] of [
      ['trial-credits', 3],
      ['buy-credits', 6],
      ['recover', 6],
    ]) {
      const ask = async (proof) => shop.post(action, { ...order, ...(await shop.signed(wallet, action, proof)) });
      expect((await ask({ timestamp })).status).toBe(200);
      for (const wrong of [timestamp.replace('+00', '+01'), '2020-01-01T00:00:00Z']) {
        const { body } = await ask({ timestamp: wrong });
        expect(body).toMatchObject({ line, message: expect.stringMatching(`line ${line} .*timestamp`) });
      }
    }
    const message = (await shop.signed(wallet, 'recover')).message.replaceAll('\n', '\r\n');
    const signature = await privateKeyToAccount(wallet.key).signMessage({ message });
    expect((await shop.post('recover', { message, signature })).body.message).toContain('line 1 must end in LF');
  });
}
