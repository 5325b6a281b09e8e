// Bounds the private store. Datasets hold the history, and nothing that a kept release names is ever deleted.
import { parse } from 'node:path';
import { getJson, type ListedObject, type Store } from '../platform/store/store.ts';
import { groupBy } from '../schemas/values/collections.ts';
import { addDays, DAY_MS, dayOf, HOUR_MS } from '../schemas/values/dates.ts';
import { bodyKeys, type ListedRound, listPastRounds, listRounds } from './archive.ts';
import {
  catchUpHint,
  latestRelease,
  MANIFEST_PREFIX,
  PART_PREFIX,
  partHashesOf,
  partKey,
  readListed,
  sequenceOf,
} from './release.ts';

/** Anything younger may belong to a run that is under way, or be what a gate still reads. */
const GRACE_MS = 2 * HOUR_MS;
/** The last release of each of these days stays, to roll back to. */
const RELEASE_DAYS = 14;
const TRIMMED_KEY = 'captures/trimmed.json';
/** The bodies that a trimming under way may delete, so that the next can finish one that was killed. */
const TRIMMING_KEY = 'captures/trimming.json';
const KEPT_PREFIX = 'releases/kept/';

/** Keeps a release for as long as a daily one, counted from now. It is the way back from a rollback or a rebuild. */
export function keepRelease(store: Store, sequence: number): Promise<void> {
  return store.put(`${KEPT_PREFIX}${sequence}.json`, JSON.stringify({ format: 1 }));
}

/** `nowMs` is real time, like the objects' own. */
export async function trimReleases(store: Store, nowMs: number): Promise<number> {
  const manifests = await store.list(MANIFEST_PREFIX);
  const ageOf = ({ modifiedAt }: ListedObject): number => nowMs - modifiedAt.getTime();
  const lastOfDay = [...groupBy(manifests, ({ modifiedAt }) => dayOf(modifiedAt)).values()].map((day) => day.at(-1));
  const marks = await store.list(KEPT_PREFIX);
  const lapsed = marks.filter((mark) => ageOf(mark) >= RELEASE_DAYS * DAY_MS);
  const marked = marks.filter((mark) => !lapsed.includes(mark)).map(({ key }) => sequenceOf(key));
  // A release is in use until the next one is made, so the grace runs from then.
  const kept = manifests.filter((manifest, index) => {
    const next = manifests[index + 1];
    if (marked.includes(sequenceOf(manifest.key))) return true;
    return !next || ageOf(next) < GRACE_MS || (lastOfDay.includes(manifest) && ageOf(manifest) < RELEASE_DAYS * DAY_MS);
  });
  const named = new Set<string>();
  for await (const release of readListed(store, kept))
    for (const hash of partHashesOf(release)) named.add(partKey(hash));
  const parts = await store.list(PART_PREFIX);
  // A rollback since the listing can name old parts again.
  const latest = await latestRelease(store);
  for (const hash of partHashesOf(latest)) named.add(partKey(hash));
  await catchUpHint(store, latest.sequence);

  const dropped = manifests.filter((manifest) => !kept.includes(manifest));
  const orphans = parts.filter((part) => !named.has(part.key) && ageOf(part) > GRACE_MS);
  // Manifests first: a release that is listed is always whole.
  for (const objects of [dropped, orphans, lapsed]) await store.delete(objects.map(({ key }) => key));
  return dropped.length + orphans.length;
}

/** The sources whose archive no longer reaches back to their first round. */
export async function trimmedSources(store: Store): Promise<string[]> {
  return ((await getJson(store, TRIMMED_KEY)) as { sources: string[] } | undefined)?.sources ?? [];
}

async function bodiesOf(store: Store, rounds: readonly ListedRound[]): Promise<Set<string>> {
  const keys = new Set<string>();
  for (const { key } of rounds) {
    const round = (await getJson(store, key)) as { captures: { hash: string }[] } | undefined;
    for (const { hash } of round?.captures ?? []) for (const body of Object.values(bodyKeys(hash))) keys.add(body);
  }
  return keys;
}

/** A source's newest round always stays, since a 304 stands for it, and so does one in quarantine. */
export async function trimCaptures(
  store: Store,
  today: string,
  keptDaysOf: (source: string) => number,
): Promise<number> {
  const held = Object.values((await latestRelease(store)).sources).map(({ held_round }) => held_round);
  const expired = [...groupBy(await listRounds(store), ({ source }) => source)].flatMap(([source, rounds]) =>
    rounds.slice(0, -1).filter(({ at, key }) => at < addDays(today, -keptDaysOf(source)) && !held.includes(key)),
  );
  const unfinished = ((await getJson(store, TRIMMING_KEY)) as { bodies: string[] } | undefined)?.bodies;
  if (expired.length === 0 && !unfinished) return 0;
  const recorded = await trimmedSources(store);
  const sources = new Set([...recorded, ...expired.map(({ source }) => source)]);
  // Only when it differs, so that a full disk can still be freed.
  if (sources.size > recorded.length)
    await store.put(TRIMMED_KEY, JSON.stringify({ format: 1, sources: [...sources] }));
  const candidates = new Set([...(unfinished ?? []), ...(await bodiesOf(store, expired))]);
  await store.put(TRIMMING_KEY, JSON.stringify({ format: 1, bodies: [...candidates] })).catch(() => undefined);
  await store.delete(expired.map(({ key }) => key));
  const listAll = async (): Promise<ListedRound[]> => [...(await listRounds(store)), ...(await listPastRounds(store))];
  const kept = await listAll();
  const needed = await bodiesOf(store, kept);
  // Reading those takes minutes, and a round saved meanwhile may share an old body.
  const read = new Set(kept.map(({ key }) => key));
  const newer = (await listAll()).filter(({ key }) => !read.has(key));
  const neededSince = await bodiesOf(store, newer);
  const unneeded = [...candidates].filter((key) => !needed.has(key) && !neededSince.has(key));
  await store.delete(unneeded);
  await store.delete([TRIMMING_KEY]);
  return expired.length + new Set(unneeded.map((key) => parse(key).name)).size;
}
