import { randomBytes } from 'node:crypto';
import { sha256 } from '../../platform/hash.ts';
import { ApiError } from '../../schemas/errors.ts';
import { QUOTE_TTL_SECONDS } from '../../schemas/protocol/credit-price.ts';
import type { Proof } from '../../schemas/protocol/wallet-message.ts';
import type { Grant } from '../../schemas/service/payments.ts';
import type { Book } from './book.ts';
import { alreadyClaimed, creditPurchase, type Payment, RECOVER_HINT, unclaimedParts } from './purchases.ts';
import type { AccountRow, Db } from './tables.ts';
import { faultOf, findToken, issueToken } from './tokens.ts';
import type { QuoteRow, WalletRow } from './wallet-tables.ts';
import { lockSigner } from './wallets.ts';

const QUOTE_TTL_MS = QUOTE_TTL_SECONDS * 1000;

export async function issueQuote(
  book: Book,
  given: { chainId: number; wallet: string; head: number; proof?: Proof; client: string; prefix: string },
): Promise<{ memo: string; expiresAt: string }> {
  if (given.proof) await lockSigner(book, given.proof);
  const memo = `${given.prefix}-${randomBytes(16).toString('hex')}`;
  const expiresAt = new Date(Date.parse(book.at) + QUOTE_TTL_MS).toISOString();
  // The chain keeps real time, wherever our clock was started.
  const openUntil = Math.ceil(Date.now() / 1000) + QUOTE_TTL_SECONDS;
  await book.tx
    .insertInto('quotes')
    .values({
      memo_hash: sha256(memo),
      chain_id: given.chainId,
      wallet: given.wallet,
      after_block: given.head,
      expires_at: expiresAt,
      open_until: openUntil,
      signed_until: given.proof ? openUntil : null,
      client: given.client,
    })
    .execute();
  return { memo, expiresAt };
}

export async function openQuote(db: Db, memo: string, txHash: string, at: string): Promise<QuoteRow> {
  const quote = await db.selectFrom('quotes').selectAll().where('memo_hash', '=', sha256(memo)).executeTakeFirst();
  if (quote?.tx_hash === txHash) throw alreadyClaimed();
  if (!quote || quote.tx_hash) {
    throw new ApiError(400, 'quote_not_found_or_expired', `No open quote has this memo. ${RECOVER_HINT}`);
  }
  if (quote.expires_at <= at) throw new ApiError(400, 'quote_expired', `The quote has expired. ${RECOVER_HINT}`);
  return quote;
}

/** Whether another IP address held a quote for the wallet when the transfer was mined, whatever became of it since. */
async function isContested({ tx, at }: Book, quote: QuoteRow, { block, minedAt }: Payment): Promise<boolean> {
  const issuedAt = new Date(Date.parse(quote.expires_at) - QUOTE_TTL_MS).toISOString();
  const overlapping = await tx
    .selectFrom('quotes')
    .select(['client', 'expires_at', 'open_until', 'closed_block'])
    .where('wallet', '=', quote.wallet)
    .where('chain_id', '=', quote.chain_id)
    .where('after_block', '<', block)
    .where('expires_at', '>', issuedAt)
    .execute();
  return overlapping.some(
    ({ client, expires_at, open_until, closed_block }) =>
      client !== quote.client &&
      (closed_block ?? block) >= block &&
      (expires_at > at || (open_until ?? minedAt) >= minedAt),
  );
}

/** Transfers are public, so a stranger can hold an unsigned quote for someone else's wallet. */
async function refuseIfInDoubt(book: Book, wallet: WalletRow, quote: QuoteRow, payment: Payment): Promise<void> {
  const advice = `Nothing was claimed. Send a paid token of that wallet too, or recover with the tx_hash: ${RECOVER_HINT}`;
  if (wallet.signed_at) {
    throw new ApiError(403, 'signature_required', `The wallet has signed here, and this quote is unsigned. ${advice}`);
  }
  if (await isContested(book, quote, payment)) {
    throw new ApiError(409, 'quote_contested', `Another IP address also held a quote for this wallet. ${advice}`);
  }
}

/** The wallet must be locked, as it is for a revocation. A trial's message names no URL, so its token proves nothing. */
async function isTokenOf(book: Book, token: string | undefined, wallet: string): Promise<boolean> {
  const found = token === undefined ? undefined : await findToken(book.tx, sha256(token));
  if (!found || found.expires_at || faultOf(found, book.at)) return false;
  const owner = book.tx.selectFrom('accounts').select('wallet').where('id', '=', found.account_id);
  return (await owner.executeTakeFirst())?.wallet === wallet;
}

async function accountToTopUp(book: Book, bearer: string, wallet: string): Promise<AccountRow> {
  const hash = sha256(bearer);
  const found = await findToken(book.tx, hash);
  const account = found && (await book.account(found.account_id));
  // Read again under the lock, which a revocation takes too.
  const fault = faultOf(await findToken(book.tx, hash), book.at);
  if (fault || !account) throw fault;
  if (account.wallet !== wallet) {
    throw new ApiError(
      409,
      'wallet_mismatch',
      'The token is not this wallet’s. Nothing was claimed: confirm without it.',
    );
  }
  await book.tx.updateTable('tokens').set({ expires_at: null }).where('hash', '=', hash).execute();
  return account;
}

/** Without a bearer the credits go to a new account, so a confirm can never reach what the wallet held before. */
export async function confirmQuote(
  book: Book,
  given: { memo: string; payment: Payment; head: number; bearer?: string; witness?: string; prefix: string },
): Promise<Grant> {
  const { tx, at } = book;
  const { memo, payment, bearer, prefix } = given;
  const wallet = await book.lockWallet(payment.sender);
  const quote = await openQuote(tx, memo, payment.txHash, at);
  const parts = await unclaimedParts(tx, payment);
  if (parts.length === 0) throw alreadyClaimed();
  if (quote.chain_id !== payment.chainId || payment.block <= quote.after_block) {
    throw new ApiError(
      400,
      'verification_failed',
      `The transfer was mined before the quote was issued. ${RECOVER_HINT}`,
    );
  }
  const isProven = quote.signed_until !== null || (await isTokenOf(book, bearer ?? given.witness, wallet.address));
  const toppedUp = bearer ? await accountToTopUp(book, bearer, wallet.address) : undefined;
  if (!isProven) await refuseIfInDoubt(book, wallet, quote, payment);

  const account = toppedUp ?? (await book.openAccount(wallet.address));
  const grant = await creditPurchase(book, { wallet, account, payment, parts });
  const token = bearer ?? (await issueToken(tx, { accountId: account.id, prefix, at }));
  const closing = {
    tx_hash: payment.txHash,
    // The node that gave the head may be behind the one that gave the transfer.
    closed_block: Math.max(given.head, payment.block),
    token_hash: bearer ? null : sha256(token),
  };
  await tx.updateTable('quotes').set(closing).where('memo_hash', '=', quote.memo_hash).execute();
  return { token, ...grant };
}
