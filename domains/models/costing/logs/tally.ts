// Prices calls, counts each once, and adds them up.
import { compareText } from '../../../../schemas/index.ts';
import { loggedHost } from '../logged-name.ts';
import { fromPicos, type Money, toUsd } from '../money.ts';
import { type PlainRates, plainPicos, plainRates } from '../price-usage.ts';
import type { NoQuote, RateHistory } from '../rate-history.ts';
import { type Call, quoted } from './call.ts';
import { priceOn, type Terms, termsOf } from './call-terms.ts';
import { SeenIds } from './seen-ids.ts';

export const GROUPINGS = ['model', 'day', 'provider'] as const;

export interface TallyOptions {
  /** By default `model`. */
  by?: (typeof GROUPINGS)[number];
  /** For rows that name none. */
  model?: string;
  provider?: string;
  /** The day whose rates price a row that has no time. By default today. */
  today?: string;
}

export interface CostReport {
  /** Of the rows that were priced. */
  total_usd: number;
  /** The calls, priced or not, each counted once. */
  rows: number;
  groups: { key: string; rows: number; total_usd: number }[];
  unpriced: { file: string; line: number; model: string | null; reason: string }[];
  /** Rows that were left out because another row has their usage. */
  duplicates: number;
  /** What had to be assumed for rows that were priced, with the first of them. */
  notes: { note: string; rows: number; file: string; line: number }[];
}

const MAX_MODEL_LENGTH = 300;
/** A log with more names than this starts its shortcuts again, so that memory stays bounded. */
const MAX_SHORTCUTS = 1000;

interface Group {
  rows: number;
  amount: Money;
  /** More, in 10⁻¹² USD. Adding numbers is several times faster than adding bigints. */
  picos: number;
}

/** How a model's last call was priced, which holds for the next on the same day and terms. */
interface Shortcut extends Pick<Call, 'day' | 'provider' | 'tier' | 'region'> {
  rates: PlainRates;
  group: Group;
  notes: readonly string[];
}

function whyNot({ reason, nearestDay }: NoQuote, provider: string | undefined): string {
  if (reason === 'no_history') return `no price is held for it before ${nearestDay}`;
  if (reason === 'ended') return `it was last listed on ${nearestDay}`;
  if (reason === 'no_price') return 'it is listed without a price';
  return provider ? `no catalog lists it at ${quoted(provider)}` : 'no catalog lists it';
}

function outputOf({ parts }: Call): number {
  let tokens = 0;
  for (const { usage } of parts) tokens += (usage.output ?? 0) + (usage.reasoning ?? 0);
  return tokens;
}

export class Tally {
  duplicates = 0;
  readonly unpriced: CostReport['unpriced'] = [];
  readonly #history: RateHistory;
  readonly #options: TallyOptions;
  readonly #today: string;
  readonly #seen = new SeenIds();
  readonly #groups = new Map<string, Group>();
  readonly #notes = new Map<string, CostReport['notes'][number]>();
  readonly #shortcuts = new Map<string, Shortcut>();
  readonly #texts = new Map<string, string>();
  /** A streamed message is logged several times in a row, so a call waits for the next. */
  #last: Call | undefined;

  constructor(history: RateHistory, options: TallyOptions) {
    this.#history = history;
    this.#options = options;
    this.#today = options.today ?? new Date().toISOString().slice(0, 10);
  }

  /** A piece of a string keeps the whole alive, so what is kept is copied, once. */
  #kept(text: string): string {
    let copy = this.#texts.get(text);
    if (copy === undefined) {
      copy = [...text].join('');
      this.#texts.set(copy, copy);
    }
    return copy;
  }

  /** The model that a row will be priced as, on which the meaning of a few counts depends. */
  meaningOf(model: string | undefined): string {
    return this.#history.meaningOf(model ?? this.#options.model ?? '');
  }

  refuse(file: string, line: number, model: string | undefined, reason: string): void {
    const name = model === undefined ? null : this.#kept(model.slice(0, MAX_MODEL_LENGTH));
    this.unpriced.push({ file, line, model: name, reason: this.#kept(reason) });
  }

  note(note: string, { file, line }: Pick<Call, 'file' | 'line'>): void {
    const known = this.#notes.get(note);
    if (known) known.rows++;
    else this.#notes.set(note, { note, rows: 1, file, line });
  }

  add(call: Call): void {
    const last = this.#last;
    if (call.id === undefined) this.#count(call);
    else if (last?.id === call.id) {
      this.duplicates++;
      if (outputOf(call) >= outputOf(last)) this.#last = call;
    } else {
      if (last) this.#count(last);
      this.#last = call;
    }
  }

  #count(call: Call): void {
    const output = outputOf(call);
    const counted = call.id === undefined ? -1 : this.#seen.raise(call.id, output);
    if (counted < 0) {
      const reason = this.#tookShortcut(call) ? undefined : this.#price(call, 1);
      if (reason) this.refuse(call.file, call.line, call.model ?? this.#options.model, reason);
      return;
    }
    this.duplicates++;
    if (output <= counted) return;
    // An earlier copy was cut short, so the output that it lacked is added, at the rates for the whole prompt.
    const { usage, model } = call.parts[call.parts.length - 1] as Call['parts'][number];
    const promptTokens =
      (usage.input ?? 0) + (usage.cache_read ?? 0) + (usage.cache_write ?? 0) + (usage.cache_write_1h ?? 0);
    this.#price({ ...call, parts: [{ model, usage: { output: output - counted } }], promptTokens }, 0);
  }

  #book(model: string, host: string, day: string | undefined, amount: Money, rows: number): Group {
    const { by } = this.#options;
    const key = by === 'day' ? (day ?? 'undated') : by === 'provider' ? host : model;
    let group = this.#groups.get(key);
    if (!group) {
      group = { rows: 0, amount: 0n, picos: 0 };
      this.#groups.set(this.#kept(key), group);
    }
    group.rows += rows;
    group.amount += amount;
    return group;
  }

  #tookShortcut(call: Call): boolean {
    const { parts, day, provider, tier, region } = call;
    const part = parts[0];
    if (!part || parts.length > 1 || call.bill !== undefined || call.note !== undefined) return false;
    const last = this.#shortcuts.get(part.model ?? call.model ?? this.#options.model ?? '');
    if (!last || last.day !== day || last.provider !== provider || last.tier !== tier || last.region !== region)
      return false;
    const { group, rates, notes } = last;
    const picos = group.picos + plainPicos(rates, part.usage, call.promptTokens);
    if (!(picos <= Number.MAX_SAFE_INTEGER)) {
      group.amount += fromPicos(group.picos);
      group.picos = 0;
      return false;
    }
    group.rows++;
    group.picos = picos;
    for (const note of notes) this.note(note, call);
    return true;
  }

  #keepShortcut(name: string, { day, provider, tier, region }: Call, terms: Terms, group: Group): void {
    if (this.#shortcuts.size >= MAX_SHORTCUTS) this.#shortcuts.clear();
    const rates = plainRates(terms.card, terms.tier, region);
    this.#shortcuts.set(name, { day, provider, tier, region, rates, group, notes: terms.notes });
  }

  /** Books a call whole, or gives the reason that it cannot. */
  #price(call: Call, rows: number): string | undefined {
    const { day, parts, bill } = call;
    const model = call.model ?? this.#options.model;
    const provider = call.provider ?? this.#options.provider;
    const on = day ?? this.#today;
    if (bill !== undefined || parts.length === 0) {
      const quote = model ? this.#history.quote(model, on, provider) : undefined;
      const [key, host] = quote?.isPriced ? [quote.model, quote.host] : [model, provider && loggedHost(provider)];
      this.#book(key ?? 'unknown', host ?? 'unknown', day, bill ?? 0n, rows);
      return undefined;
    }
    const priced: { name: string; terms: Terms; amount: Money; notes: string[] }[] = [];
    for (const { model: name = model, usage } of parts) {
      if (!name) return 'it names no model';
      if (name.length > MAX_MODEL_LENGTH) return 'its model’s name is too long';
      const quote = this.#history.quote(name, on, provider);
      if (!quote.isPriced) return `${name === model ? '' : `${name}: `}${whyNot(quote, provider)}`;
      const terms = termsOf(quote, call.tier, name, on);
      if (!terms) return `the service tier ${quoted(call.tier)} has no price by the token`;
      const cost = priceOn(terms, call, usage);
      if (typeof cost === 'string') return cost;
      priced.push({ name, terms, amount: cost.amount, notes: cost.notes });
    }
    for (const part of priced) {
      const { name, terms, amount, notes } = part;
      // The row counts under the model that answered, which is the last.
      const group = this.#book(terms.quote.model, terms.quote.host, day, amount, part === priced.at(-1) ? rows : 0);
      if (rows > 0) for (const note of notes) this.note(note, call);
      if (day && !terms.hourly) this.#keepShortcut(name, call, terms, group);
    }
    if (rows > 0 && call.note) this.note(call.note, call);
    if (rows > 0 && !day) this.note('there is no time, so today’s rates were used', call);
    return undefined;
  }

  report(): CostReport {
    if (this.#last) this.#count(this.#last);
    this.#last = undefined;
    let total = 0n;
    let priced = 0;
    const groups = [...this.#groups].map(([key, { rows, ...sums }]) => {
      const amount = sums.amount + fromPicos(sums.picos);
      total += amount;
      priced += rows;
      return { key, rows, total_usd: toUsd(amount) };
    });
    const isByDay = this.#options.by === 'day';
    groups.sort((a, b) => (isByDay ? 0 : b.total_usd - a.total_usd) || compareText(a.key, b.key));
    const unpriced = this.unpriced.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
    const { duplicates } = this;
    return {
      total_usd: toUsd(total),
      rows: priced + unpriced.length,
      groups,
      unpriced,
      duplicates,
      notes: [...this.#notes.values()],
    };
  }
}
