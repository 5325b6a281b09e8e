// The ledger's records in the private store. Each number can be written once, so a second copy of a ledger is found out.
import { randomUUID } from 'node:crypto';
import { TimeoutStrategy, timeout } from 'cockatiel';
import type { Log } from '../../platform/log.ts';
import type { Store } from '../../platform/store/store.ts';
import { ApiError, messageOf } from '../../schemas/errors.ts';
import type { Ledger } from './ledger.ts';
import { addRecord, identityOf, type Outgoing, oldestUnsent, unsentRecords } from './outbox.ts';

/** A payer waits no longer for the store. The record stays in the outbox, and is sent later. */
const SEND_LIMIT_MS = 2000;
const NUMBER_DIGITS = 12;

export const recordsFolderOf = (ledgerId: string): string => `ledger/${ledgerId}/records/`;

export function recordKeyOf(ledgerId: string, number: number): string {
  return `${recordsFolderOf(ledgerId)}${String(number).padStart(NUMBER_DIGITS, '0')}.json`;
}

const timeOf = ({ record }: { record: string }): number => Date.parse(JSON.parse(record).at);

export class LedgerSuperseded extends ApiError {
  constructor(cause: string) {
    super(503, 'ledger_superseded', 'This gate’s ledger is not the one in use, so it sells nothing.');
    this.cause = new Error(cause);
  }
}

export class Archive {
  readonly #ledger: Ledger;
  readonly #store: Store;
  readonly #log: Log;

  constructor(ledger: Ledger, store: Store, log: Log) {
    this.#ledger = ledger;
    this.#store = store;
    this.#log = log;
  }

  #superseded(): never {
    throw this.#ledger.refuse(
      new LedgerSuperseded(
        `${this.#store.location} holds changes that this ledger lacks: it is an old copy, or another copy is in use. ` +
          'Name the one in use in ALMANAC_LEDGER_URL. If that is lost, run almanac ledger restore on an empty ledger.',
      ),
    );
  }

  async #write({ ledgerId, number, record }: Outgoing): Promise<void> {
    const key = recordKeyOf(ledgerId, number);
    if (!(await this.#store.create(key, record))) {
      const held = await this.#store.get(key);
      if (!held) throw new Error(`${key} is still being written`);
      if (held.toString() !== record) this.#superseded();
    }
    await this.#ledger.query((db) => db.deleteFrom('outbox').where('number', '=', number).execute());
  }

  /** A copy that was replaced while the store was out of its reach finds out at its oldest record, and adds no later one. */
  async #writeAfterOverdue(outgoing: Outgoing): Promise<void> {
    const oldest = await this.#ledger.query(oldestUnsent);
    if (oldest && timeOf(outgoing) - timeOf(oldest) > SEND_LIMIT_MS) await this.#write({ ...outgoing, ...oldest });
    await this.#write(outgoing);
  }

  /** Throws only when another copy of the ledger has written this record. */
  async send(outgoing: Outgoing): Promise<void> {
    try {
      await timeout(SEND_LIMIT_MS, TimeoutStrategy.Aggressive).execute(() => this.#writeAfterOverdue(outgoing));
    } catch (error) {
      if (error instanceof LedgerSuperseded) throw error;
      this.#log.error(`The private store did not take a ledger record, which will be sent again: ${messageOf(error)}`);
    }
  }

  async sendUnsent(): Promise<void> {
    for (const outgoing of await this.#ledger.query(unsentRecords)) await this.#write(outgoing);
  }

  async assertCurrent(): Promise<void> {
    const { id, last_record } = await this.#ledger.query(identityOf);
    if (!(await this.#store.has(recordKeyOf(id, last_record + 1)))) return;
    // Another gate on this ledger may just have written it.
    if ((await this.#ledger.query(identityOf)).last_record === last_record) this.#superseded();
  }

  /** Whether the store lacks the last record that it took, as an older copy of it does. */
  async hasLostRecords(): Promise<boolean> {
    const { id, last_record } = await this.#ledger.query(identityOf);
    const sent = ((await this.#ledger.query(oldestUnsent))?.number ?? last_record + 1) - 1;
    return sent > 0 && !(await this.#store.has(recordKeyOf(id, sent)));
  }

  /** From now on, every other copy of this ledger is behind. */
  async markStart(now: Date): Promise<void> {
    await this.#ledger.transact((tx) => addRecord(tx, now.toISOString(), { start: randomUUID() }));
    await this.sendUnsent();
  }
}
