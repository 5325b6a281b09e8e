import type { RowOf } from '../../../frame.ts';
import {
  type CsvRecord,
  countBy,
  dayOrNull,
  gutted,
  readCsv,
  sanitize,
  sha256,
  source,
  sql,
  sum,
} from '../../../frame.ts';
import { MIN_WHOLE_LIST, type Party, restrictedParties, SCREENING_LISTS } from '../datasets/trade.ts';

const URL = 'https://data.trade.gov/downloadable_consolidated_screening_list/v1/consolidated.csv';
/** A missing entry is a false all-clear, so the usual allowance for loss is too wide here. */
const MAX_LOST_SHARE = 0.1;
/** A smaller list can really empty, as the one of sanctions evaders may. */
const MIN_WATCHED_LIST = 50;
/** One rule can remove a tenth of a shorter list. */
const LARGE_LIST = 1000;

const itemsOf = (cell = ''): string[] => cell.split(';').flatMap((item) => sanitize(item) || []);
const textOf = (cell = ''): string | null => sanitize(cell) || null;

/** State has relabelled its nonproliferation list. Callers ask for it by its first code. */
function codeOf(listName: string): string {
  const label = listName.replace('(ACN)', '(ISN)');
  return SCREENING_LISTS.find((code) => new RegExp(`\\((NS-)?${code}( List)?\\)`).test(label)) ?? listName;
}

function toParty(record: CsvRecord): Party {
  const list_name = sanitize(record.source ?? '');
  const places = [record.addresses, record.citizenships, record.nationalities].flatMap(
    (cell) => cell?.split(';') ?? [],
  );
  return {
    list: codeOf(list_name),
    list_name,
    name: sanitize(record.name ?? '', 500),
    aliases: itemsOf(record.alt_names),
    type: textOf(record.type),
    programs: itemsOf(record.programs),
    countries: [...new Set(places.flatMap((place) => /(?:^|,)\s*([A-Z]{2})\s*$/.exec(place)?.[1] ?? []))],
    addresses: textOf(record.addresses),
    dates_of_birth: textOf(record.dates_of_birth),
    federal_register_notice: textOf(record.federal_register_notice),
    license_requirement: textOf(record.license_requirement),
    start_date: dayOrNull(record.start_date),
    end_date: dayOrNull(record.end_date),
    source_url: textOf(record.source_list_url),
  };
}

type Entry = RowOf<typeof restrictedParties>;

const withId = (party: Party): Entry => ({ id: sha256(JSON.stringify(party)).slice(0, 24), ...party });

export const screeningList = source<{ parties: Entry[]; nameless: Party[] }>({
  id: 'csl',
  description: 'The US Consolidated Screening List',
  url: URL,
  license: 'US government work, public domain',
  terms: 'open',
  schedule: '45 */6 * * *',
  claims: [/^https:\/\/(data|api)\.trade\.gov\/.*consolidated\.csv/],
  checked: 'recording',
  skipsUnchanged: true,
  writes: [restrictedParties],
  fetch: ({ get }) => get(URL, { large: true }),
  parse(capture, { setAside }) {
    const all = readCsv(capture.text(), ['source', 'name', 'alt_names']).map(toParty);
    for (const [index, party] of all.entries()) if (!party.name) setAside(`row ${index + 1}`, 'it has no name', party);
    return { parties: all.filter(({ name }) => name).map(withId), nameless: all.filter(({ name }) => !name) };
  },
  async implausible({ parties }, { tx }) {
    if (parties.length === 0) return 'it lists nobody';
    const held = await tx.all<{ list: string; size: number }>(sql`
      SELECT list, count(*) AS size FROM ${restrictedParties} GROUP BY list ORDER BY list`);
    const heldSize = sum(held.map(({ size }) => size));
    if (heldSize < MIN_WHOLE_LIST) return undefined;
    const sizes = countBy(parties, ({ list }) => list);
    const watched = held.filter(({ size }) => size >= MIN_WATCHED_LIST);
    // A list may be held under its whole label, from a load that had no code for it.
    const losses = watched.map(({ list, size }) =>
      gutted(sizes[codeOf(list)] ?? 0, size, `parties on ${list}`, size >= LARGE_LIST ? MAX_LOST_SHARE : undefined),
    );
    return gutted(parties.length, heldSize, 'parties', MAX_LOST_SHARE) ?? losses.find(Boolean);
  },
  async load({ parties, nameless }, { tx }) {
    const held = await tx.all<{ id: string; name: string }>(sql`SELECT id, name FROM ${restrictedParties}`);
    const listed = new Map(parties.map((party) => [party.id, party]));
    const missing = held.filter(({ id }) => !listed.has(id));
    // An id is a hash of the whole entry, so it tells which held entry has only lost its name.
    const kept = missing.flatMap(({ id, name }) =>
      nameless
        .map((party) => withId({ ...party, name }))
        .filter((party) => party.id === id)
        .slice(0, 1),
    );
    if (missing.length === kept.length && held.length === listed.size + kept.length) return;
    await tx.replace(restrictedParties, [...listed.values(), ...kept]);
  },
});
