import type { SignedPayment } from './loose-payments.ts';

/** Long enough to outlast a restart of the service, and short enough for the stored answer still to be current. */
export const REPEAT_WINDOW_MS = 10 * 60_000;

export interface OpenCall {
  /** Equal for the same request. It leaves out the token, since a recovered one inherits the keys of those before it. */
  identity: string;
  idempotencyKey: string;
  /** By `performance.now()`. */
  firstSentAt: number;
  /** The token for which the price is set aside. */
  token?: string;
  /** Sent again with the call, so that a repeat needs no more of the budget. */
  payment?: SignedPayment;
}

/** Calls that may have been charged and got no answer. Making one again reuses its key, so it is paid for once. */
export class OpenCalls {
  #calls: OpenCall[] = [];

  keep(call: OpenCall): void {
    this.#calls.push(call);
  }

  take(identity: string): OpenCall | undefined {
    const recent = this.#calls.filter(({ firstSentAt }) => performance.now() - firstSentAt < REPEAT_WINDOW_MS);
    const found = recent.find((call) => call.identity === identity);
    this.#calls = recent.filter((call) => call !== found);
    return found;
  }
}
