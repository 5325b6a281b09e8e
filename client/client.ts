import type { Method, ResponseOf } from '../schemas/contract.ts';
import { UNITS_PER_USD } from '../schemas/protocol/credit-price.ts';
import type { balance } from '../schemas/service/accounts.ts';
import type { Grant } from '../schemas/service/payments.ts';
import type { PublicKey, Receipt } from '../schemas/service/receipts.ts';
import { AlmanacError } from './errors.ts';
import { type Change, type FollowOptions, followChanges } from './follow-changes.ts';
import { type OpenCall, OpenCalls } from './open-calls.ts';
import { Payer, type PayerOptions, randomHex } from './payer.ts';
import { endpointAt, requestOf } from './requests.ts';
import { Spending } from './spending.ts';
import { errorOf, type Reply, type Request, Transport, textOf } from './transport.ts';
import type { Answer, Endpoint, Params, Path } from './types.ts';
import { keyFor, verifyAnswer, verifyContent } from './verify.ts';

export interface ClientOptions extends Partial<PayerOptions> {
  /** The service's public URL. */
  url: string;
  /** Where its static files are, if not at `url`: a CDN or a bare bucket. */
  filesUrl?: string;
  /** Paid calls use it. Without one, `account` pays for each by x402. */
  token?: string;
  /** Receipt keys to trust. By default they are fetched from the service. */
  keys?: PublicKey[];
}

export interface RawAnswer extends Reply {
  /** Verified. Absent for a free endpoint. */
  receipt?: Receipt;
}

export interface CallOptions {
  /** By default GET, or POST when the parameters do not fit a query. */
  method?: Method;
  /** Your own, to repeat a paid call from another process without a second charge. By default one is made. */
  idempotencyKey?: string;
}

type Arguments<P extends Path> =
  Record<never, never> extends Params<P>
    ? [params?: Params<P>, options?: CallOptions]
    : [params: Params<P>, options?: CallOptions];

const ACCOUNT_ROUTE = /^\/api\/payment\/(balance|usage)(\?|$)/;

/**
 * @example
 * const almanac = new Almanac({ url, token });
 * const { points } = await almanac.call('/api/premium/history/pricing/series', { model: 'gpt-4o' });
 */
export class Almanac {
  /** Buying, recovering and a trial each set it. */
  token: string | undefined;
  readonly #options: ClientOptions;
  readonly #gate: Transport;
  readonly #files: Transport;
  readonly #payer: Payer | undefined;
  readonly #spending: Spending;
  readonly #openCalls = new OpenCalls();
  #walletWork: Promise<unknown> = Promise.resolve();
  #keys: PublicKey[];
  #endpoints: Endpoint[] | undefined;

  constructor(options: ClientOptions) {
    this.token = options.token;
    this.#options = options;
    this.#gate = new Transport(options.url, options.fetch);
    this.#files = new Transport(options.filesUrl ?? options.url, options.fetch);
    this.#spending = new Spending(options);
    this.#payer = options.account && new Payer(this.#gate, this.#spending, { ...options, account: options.account });
    this.#keys = options.keys ?? [];
  }

  /** A call whose outcome is unknown counts as spent, as does a signed payment until it is seen to have ended unused. */
  get spent(): { credits: number; usd: number } {
    return { credits: this.#spending.credits.spent, usd: this.#spending.usdc.spent / UNITS_PER_USD };
  }

  /** The answer, with its receipt verified. Throws an `AlmanacError`, with the code `no_data` when there is none. */
  async call<P extends Path>(path: P, ...[params, options]: Arguments<P>): Promise<Answer<P>> {
    const reply = await this.raw(path, params as Record<string, unknown> | undefined, options);
    const { has_data, hint, no_charge_reason } = reply.json;
    if (has_data === false || no_charge_reason === 'empty_result' || no_charge_reason === 'no_new_since_cursor') {
      throw new AlmanacError('no_data', String(hint ?? no_charge_reason), reply.status, reply.json);
    }
    return (Object.keys(reply.json).length > 0 ? reply.json : textOf(reply)) as Answer<P>;
  }

  /** Like `call` for any path, in any format, and it returns an empty answer too. */
  async raw(path: string, params: Record<string, unknown> = {}, options: CallOptions = {}): Promise<RawAnswer> {
    const request = requestOf(path, params, options.method);
    // A free watch's key is its token.
    const isOwned = ACCOUNT_ROUTE.test(request.url) || (this.token && request.url.startsWith('/api/watches/'));
    if (isOwned) return this.#gate.ok({ ...request, headers: this.#bearer() });
    if (!request.url.startsWith('/api/premium/')) return this.#free(request);
    const endpoint = endpointAt(await this.endpoints(), request.url);
    if (!endpoint?.credits || (endpoint.method === 'POST' && !request.body)) {
      // The service may sell what our list does not show as paid, and nothing is reserved for that.
      const headers = this.token ? { ...this.#bearer(), 'x-max-credits': '0' } : undefined;
      return this.#gate.ok({ ...request, headers });
    }
    return this.#paid(request, endpoint.credits, options.idempotencyKey);
  }

  /**
   * The change log in order, retractions included, from its static files. Save each entry's `seq` once you have dealt with it.
   *
   * @example for await (const change of almanac.changes({ after: saved })) saved = change.seq;
   */
  changes(options: FollowOptions = {}): AsyncGenerator<Change> {
    return followChanges(async (url) => JSON.parse(textOf(await this.#free({ method: 'GET', url }))), options);
  }

  async endpoints(): Promise<Endpoint[]> {
    if (this.#endpoints) return this.#endpoints;
    const [paid, free] = await Promise.all([this.call('/api/meta/premium'), this.call('/api/meta')]);
    this.#endpoints = [...paid.endpoints, ...free.api.endpoints];
    return this.#endpoints;
  }

  /** The static file if there is one; the gate renders the rest. */
  async #free(request: Request): Promise<Reply> {
    const { method, url } = request;
    if (method === 'GET' && !/\?|^\/api\/(preview|payment|watches)\//.test(url)) {
      const file = await this.#files.send({ method, url: /(\.(json|txt|xml)|\/)$/.test(url) ? url : `${url}.json` });
      if (file.status === 200) return file;
    }
    return this.#gate.ok(request);
  }

  #bearer(): Record<string, string> {
    if (!this.token) throw new AlmanacError('payment_required', 'This needs a token, or an account to pay with.');
    return { authorization: `Bearer ${this.token}` };
  }

  async #paid(request: Request, price: number, ownKey: string | undefined): Promise<RawAnswer> {
    const identity = JSON.stringify([ownKey, request]);
    const earlier = this.#openCalls.take(identity);
    const call = earlier ?? { identity, idempotencyKey: ownKey ?? randomHex(16), firstSentAt: performance.now() };
    const headers = { 'idempotency-key': call.idempotencyKey, 'x-max-credits': String(price) };
    const payer = this.token ? undefined : this.#payer;
    const answer = await (payer
      ? this.#paidByX402({ ...request, headers }, price, call, payer)
      : this.#paidByToken({ ...request, headers: { ...headers, ...this.#bearer() } }, price, call, Boolean(earlier)));
    if (answer.status !== 200) throw errorOf(answer);
    return answer;
  }

  async #answerTo(request: Request): Promise<RawAnswer> {
    const reply = await this.#gate.send(request);
    const isSigned = reply.status === 200 || reply.json.receipt;
    return { ...reply, receipt: isSigned ? await this.#verified(reply, request) : undefined };
  }

  async #paidByToken(request: Request, price: number, call: OpenCall, isRepeat: boolean): Promise<RawAnswer> {
    const { token } = this;
    const { credits } = this.#spending;
    let isKnown = false;
    try {
      // An open call's price is still reserved, but another token may be charged as well.
      if (call.token !== token) {
        await this.#spending.makeRoom(price, 0);
        credits.reserve(price);
        call.token = token;
      }
      const answer = await this.#answerTo(request);
      // An earlier try may have been charged. Only a receipt rules that out: the key would have replayed it.
      isKnown = Boolean(answer.receipt) || (!isRepeat && answer.tries === 1 && answer.status < 500);
      if (isKnown && !answer.receipt?.credits_charged) credits.release(price);
      return answer;
    } finally {
      if (!isKnown && (isRepeat || call.token)) this.#openCalls.keep(call);
    }
  }

  /** The reply decides only whether the call stays open. The budget takes the chain's word, never the service's. */
  async #paidByX402(request: Request, price: number, call: OpenCall, payer: Payer): Promise<RawAnswer> {
    const send = (header: string): Promise<RawAnswer> =>
      this.#answerTo({ ...request, headers: { ...request.headers, 'payment-signature': header } });
    const isRepeat = Boolean(call.payment);
    let isKnown = false;
    try {
      let answer = call.payment && (await send(call.payment.header));
      // The first payment has ended, or never arrived. Under the same key, a new one is settled only if that was not.
      if (!call.payment || !answer || answer.status === 402) {
        call.payment = await payer.authorize(price);
        answer = await send(call.payment.header);
      }
      const isCharged = Boolean(answer.receipt?.credits_charged);
      if (isCharged) this.#spending.noteCharged(call.payment);
      isKnown = isCharged || (!isRepeat && answer.tries === 1 && (answer.status < 500 || Boolean(answer.receipt)));
      return answer;
    } finally {
      if (call.payment && !isKnown) this.#openCalls.keep(call);
    }
  }

  async #verified(reply: Reply, asked: Request): Promise<Receipt> {
    const header = reply.headers.get('x-receipt');
    const receipt: Receipt | undefined = header ? JSON.parse(atob(header)) : reply.json.receipt;
    if (!this.#options.keys && !keyFor(receipt, this.#keys)) {
      // The query takes it past a CDN's copy from before the key was made.
      const url = `/.well-known/jwks.json?key=${encodeURIComponent(String(receipt?.key_id))}`;
      this.#keys = (await this.#gate.json<{ keys: PublicKey[] }>(url)).keys;
    }
    const result = await (header
      ? verifyContent(reply.bytes, receipt, this.#keys, asked)
      : verifyAnswer(reply.json, this.#keys, asked));
    if (!result.valid) throw new AlmanacError('invalid_receipt', result.reason, reply.status);
    return result.receipt;
  }

  async balance(): Promise<ResponseOf<typeof balance>> {
    return this.#gate.json('/api/payment/balance', undefined, this.#bearer());
  }

  /** One at a time: two purchases at once would sign for the same place in the wallet's sequence of transactions. */
  async #withWallet<Granted extends { token: string }>(ask: (payer: Payer) => Promise<Granted>): Promise<Granted> {
    const payer = this.#payer;
    if (!payer) throw new AlmanacError('account_required', 'This needs an account: a wallet to sign with.');
    const work = this.#walletWork.then(async () => {
      const granted = await ask(payer);
      this.token = granted.token;
      return granted;
    });
    this.#walletWork = work.catch(() => undefined);
    return work;
  }

  /** Sends USDC under a signed quote. It tops up the client's token if that is this wallet's. */
  buyCredits(usd: number): Promise<Grant> {
    return this.#withWallet((payer) => payer.buy(usd, this.token));
  }

  /** One new token for all that the wallet holds, with `txHash` claimed first. Its other tokens end. */
  recover(txHash?: string): Promise<Grant> {
    return this.#withWallet((payer) => payer.recover(txHash));
  }

  claimTrial(): Promise<{ token: string; credits: number }> {
    return this.#withWallet((payer) => payer.trial());
  }
}
