import type { Settings } from '../platform/settings.ts';
import { sanitize } from '../platform/text/sanitize.ts';
import type { Dataset } from '../schemas/dataset.ts';
import { messageOf } from '../schemas/errors.ts';
import { observedDays } from '../schemas/service/datasets.ts';
import { dayOf } from '../schemas/values/dates.ts';
import type { Round } from '../snapshots/archive.ts';
import type { Capture } from '../snapshots/capture.ts';
import type { SourceEntry } from '../snapshots/release.ts';
import type { Transaction } from '../snapshots/transaction.ts';
import { grownBy } from './checks/growth.ts';
import { LoadChecks, type Verdict } from './checks/load-checks.ts';
import { SetAside } from './checks/set-aside.ts';
import { type RunRecord, recordOf } from './run-log.ts';
import type { Derivation, Run, Source, SourceRun } from './source.ts';
import { updateEntry } from './source-entry.ts';

const MAX_LISTED_PROBLEMS = 3;
const MAX_MESSAGE_LENGTH = 700;
const HOUR_PREFIX = 'YYYY-MM-DDTHH'.length;

export interface LoadContext {
  tx: Transaction;
  settings: Settings;
  derivations: readonly Derivation[];
  /** For loading the past: by source, the time of a later load that was good. No check then holds it back for ever. */
  knownGoodAt?: Readonly<Record<string, string | null | undefined>>;
  memo?: Run['memo'];
  /** Hears what each round did. */
  onRun?(record: RunRecord): void;
}

type Reading = { parsed: unknown } | { problem: string; isQuarantined: boolean; isDoubt?: boolean };

/** How a round is going. */
interface Loaded {
  problems: string[];
  /** From `run.doubt`. */
  doubts: string[];
  succeeded: boolean;
  isQuarantined: boolean;
  /** Accepting loads the whole round again, so it is offered only where it overrules a check: parsers would refuse again. */
  isDoubted: boolean;
  asOf?: string;
  grown: Dataset[];
}

function listed(problems: readonly string[]): string {
  const more = problems.length - MAX_LISTED_PROBLEMS;
  return problems.slice(0, MAX_LISTED_PROBLEMS).join('; ') + (more > 0 ? `; and ${more} more` : '');
}

async function read(source: Source, capture: Capture, run: SourceRun, setAside: Run['setAside']): Promise<Reading> {
  if (!capture.ok && !source.expects?.includes(capture.status)) {
    return { problem: capture.error ?? `the reply has status ${capture.status}`, isQuarantined: false };
  }
  try {
    const parsed = await source.parse(capture, { tx: run.tx, setAside, onRecord: run.onRecord, memo: run.memo });
    const doubt = run.accepted ? undefined : await source.implausible?.(parsed, run);
    return doubt ? { problem: doubt, isQuarantined: true, isDoubt: true } : { parsed };
  } catch (error) {
    return { problem: messageOf(error), isQuarantined: true };
  }
}

async function derive(derivation: Derivation, run: Run): Promise<void> {
  await derivation.derive(run);
  for (const input of derivation.reads) {
    for (const [id, at] of Object.entries(run.tx.confirmationsOf(input))) {
      for (const output of derivation.writes) run.tx.confirm(output, id, at);
    }
  }
}

/** Reading bundled data again says nothing of the upstreams, so it never makes their dataset look fresher. */
function confirmationTime(source: Source, dataset: Dataset, { tx, at }: Run): string {
  const others = Object.entries(tx.confirmationsOf(dataset)).flatMap(([id, time]) => (id === source.id ? [] : time));
  const newest = others.sort().at(-1);
  return source.isFallback && newest && newest < at ? newest : at;
}

async function confirmAndDerive(
  source: Source,
  run: Run,
  loaded: Loaded,
  { tx, derivations }: LoadContext,
): Promise<void> {
  const confirmed = new Set(source.writes);
  const asOf = loaded.asOf ?? (await source.asOf?.(tx));
  for (const dataset of confirmed) {
    const isStalled = dataset.checks?.grows && !loaded.grown.includes(dataset);
    const grewAt = isStalled ? tx.confirmationsOf(dataset)[source.id] : undefined;
    const at = [run.at, asOf, grewAt].filter(Boolean).sort()[0] as string;
    tx.confirm(dataset, source.id, confirmationTime(source, dataset, { ...run, at }));
  }
  // At most hourly, or every status poll would expire all the answers that read the observed days.
  if (tx.sourceEntry(source.id)?.succeeded_at?.slice(0, HOUR_PREFIX) !== run.at.slice(0, HOUR_PREFIX)) {
    await tx.put(observedDays, [{ source: source.id, date: run.date, captured_at: run.at }]);
  }
  for (const derivation of derivations) {
    if (derivation.schedule || !derivation.reads.some((input) => confirmed.has(input))) continue;
    await derive(derivation, run);
    for (const output of derivation.writes) confirmed.add(output);
  }
}

async function loadCaptures(
  source: Source,
  { captures }: Round,
  run: SourceRun,
  leaveOut: Run['setAside'],
  loaded: Loaded,
): Promise<void> {
  const { problems } = loaded;
  const good: { parsed: unknown; capture: Capture }[] = [];
  let successes = 0;
  for (const capture of captures) {
    const reading =
      capture.isUnchanged && source.skipsUnchanged ? undefined : await read(source, capture, run, leaveOut);
    if (reading && 'problem' in reading) {
      problems.push(captures.length > 1 ? `${capture.url}: ${reading.problem}` : reading.problem);
      loaded.isQuarantined ||= reading.isQuarantined;
      loaded.isDoubted ||= reading.isDoubt ?? false;
      await source.onFailure?.(capture, reading.problem, run);
      continue;
    }
    successes++;
    if (reading && !source.needsWholeRound) await source.load?.(reading.parsed, run, capture);
    if (reading && (source.finish || source.needsWholeRound)) good.push({ parsed: reading.parsed, capture });
  }

  const isWhole = problems.length === 0;
  loaded.succeeded = isWhole || (successes > 0 && !source.needsWholeRound);
  if (!loaded.succeeded) return;
  if (source.needsWholeRound) for (const { parsed, capture } of good) await source.load?.(parsed, run, capture);
  const all = good.map(({ parsed }) => parsed);
  if (all.length > 0) await source.finish?.(all, run, { isWhole });
}

/** Parses, checks and loads a round. It throws only when loading itself fails, and then `tx` must be dropped. */
export async function loadRound(source: Source, round: Round, context: LoadContext): Promise<SourceEntry> {
  const { tx, settings, derivations } = context;
  const { at, accepted = false } = round;
  const before = tx.sourceEntry(source.id);
  const setAside = new SetAside();
  const leaveOut = setAside.add.bind(setAside);
  const problems = round.error ? [round.error] : [];
  const loaded: Loaded = { problems, doubts: [], succeeded: false, isQuarantined: false, isDoubted: false, grown: [] };
  const checks = new LoadChecks(source, tx, setAside, { countsOnly: round.isPast });
  const run: SourceRun = {
    tx,
    settings,
    at,
    date: dayOf(at),
    isFirst: !before?.succeeded_at,
    accepted,
    isPast: round.isPast,
    memo: context.memo,
    cursor: before?.cursor ?? null,
    setCursor: (cursor) => {
      run.cursor = cursor;
    },
    setAside: (row, reason, given) => {
      loaded.isDoubted = true;
      leaveOut(row, reason, given);
    },
    onRecord: (schema, record) => checks.read(schema, record),
    doubt: (reason) => void loaded.doubts.push(reason),
    fellBehind: (asOf, reason) => {
      loaded.asOf = asOf;
      problems.push(reason);
    },
  };

  let verdict: Verdict = { held: [], passed: [], profile: before?.profile as Verdict['profile'] };
  const isBelieved = await tx.tentatively(async () => {
    const isRead = round.captures.some(({ isUnchanged }) => !isUnchanged);
    const growing = source.writes.filter((dataset) => isRead && dataset.checks?.grows && tx.confirmedAt(dataset));
    tx.listener = checks;
    try {
      loaded.grown = await grownBy(tx, growing, () => loadCaptures(source, round, run, leaveOut, loaded));
    } finally {
      tx.listener = undefined;
    }
    if (!loaded.succeeded) return true;
    const knownGoodAt = context.knownGoodAt?.[source.id] ?? undefined;
    const recordsFailures = source.onFailure !== undefined && problems.length > 0;
    const isWhole =
      problems.length === 0 && !(source.skipsUnchanged && round.captures.some(({ isUnchanged }) => isUnchanged));
    verdict = checks.judge({ at, isAccepted: accepted, knownGoodAt, recordsFailures, isWhole, doubts: loaded.doubts });
    return verdict.held.length === 0;
  });
  const succeeded = loaded.succeeded && isBelieved;
  if (succeeded) await confirmAndDerive(source, { ...run, setAside: leaveOut }, loaded, context);

  await round.saving;
  const notes = [
    listed(verdict.held),
    isBelieved || round.isPast ? '' : `If that is right, run "almanac accept ${source.id}"`,
    listed(problems),
    setAside.notes.length > 0 ? `${setAside.notes.length} set aside (${listed(setAside.notes)})` : '',
  ];
  const failure = loaded.isQuarantined || !isBelieved ? 'quarantined' : 'failed';
  const status = succeeded ? (problems.length === 0 ? 'ok' : 'partial') : failure;
  const entry = updateEntry(tx, source, derivations, {
    status,
    message: sanitize(notes.filter(Boolean).join('. '), MAX_MESSAGE_LENGTH) || null,
    attempted_at: at,
    held_round: loaded.isDoubted || !isBelieved ? (round.key ?? null) : null,
    cursor: isBelieved ? run.cursor : (before?.cursor ?? null),
    failures: succeeded ? 0 : (before?.failures ?? 0) + 1,
    retries: status === 'ok' ? undefined : (before?.retries ?? 0) + 1,
    profile: verdict.profile,
    ...(succeeded && { succeeded_at: at }),
  });
  const { counts } = checks;
  const findings = [...verdict.held, ...verdict.passed].map((finding) => sanitize(finding, MAX_MESSAGE_LENGTH));
  const outcome = findings.length > 0 ? 'overruled' : Object.keys(counts).length > 0 ? 'passed' : 'none';
  context.onRun?.({
    ...recordOf(source.id, entry),
    rows: counts,
    set_aside: setAside.notes.length,
    checks: !isBelieved || status === 'quarantined' ? 'failed' : outcome,
    findings,
  });
  return entry;
}

/** Runs a scheduled derivation as of `at`. */
export async function runDerivation(derivation: Derivation, at: string, context: LoadContext): Promise<SourceEntry> {
  const { tx, settings, derivations } = context;
  if (!derivation.reads.some((input) => tx.confirmedAt(input))) {
    return updateEntry(tx, derivation, derivations, {
      status: 'waiting',
      message: 'has no input yet',
      attempted_at: at,
    });
  }
  const setAside: string[] = [];
  const isFirst = !tx.sourceEntry(derivation.id)?.succeeded_at;
  const run = { tx, settings, at, date: dayOf(at), isFirst, accepted: false };
  await derive(derivation, { ...run, setAside: (row, reason) => setAside.push(`${row}: ${reason}`) });
  const update = { message: listed(setAside) || null, attempted_at: at, succeeded_at: at, failures: 0 };
  return updateEntry(tx, derivation, derivations, { status: 'ok', ...update });
}
