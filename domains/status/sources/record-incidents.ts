import type { Run } from '../../../frame.ts';
import { canonicalJson, DAY_MS, MINUTE_MS, sanitize, sanitizeLoose } from '../../../frame.ts';
import { type Component, type Incident, incidents } from '../datasets.ts';
import { INCIDENT_DAYS } from '../queries/incidents.ts';
import { affectsApi } from '../rules/service-state.ts';
import { statusPageOf } from '../rules/status-pages.ts';
import type { PageIncident, Reading } from './reading.ts';

/** An incident that vanishes this soon after the last good poll is taken to have ended now. */
const MAX_EXACT_GAP_MS = 10 * MINUTE_MS;
/** A page's clock, or a slow round, can put a start this far after the poll. */
const MAX_SKEW_MS = 10 * MINUTE_MS;
const MAX_TITLE_LENGTH = 200;

export interface Sighting extends Pick<Reading, 'listsAllOpen'> {
  provider: string;
  listed: readonly PageIncident[];
  components: readonly Component[];
  /** When the page was last read; without that, what it shows is a baseline and not news. */
  lastReadAt: string | undefined;
}

function isAfterGap({ lastReadAt }: Sighting, at: string): boolean {
  return !lastReadAt || Date.parse(at) - Date.parse(lastReadAt) > MAX_EXACT_GAP_MS;
}

type End = Pick<Incident, 'resolved_at' | 'is_end_estimated'>;

function endOf({ resolved_at }: PageIncident, before: Incident | undefined, sighting: Sighting, at: string): End {
  if (!resolved_at || !before) return { resolved_at, is_end_estimated: false };
  // Some feeds have one date for an incident, which is then no end.
  const isUndated = resolved_at <= before.started_at;
  if (before.resolved_at === null) {
    return isUndated
      ? { resolved_at: at, is_end_estimated: isAfterGap(sighting, at) }
      : { resolved_at, is_end_estimated: false };
  }
  // Feeds date the end by the last edit, which can be a post-mortem days after we saw it gone.
  const endedSooner = before.started_at < before.resolved_at && before.resolved_at < resolved_at;
  if (isUndated || endedSooner) return { resolved_at: before.resolved_at, is_end_estimated: before.is_end_estimated };
  return { resolved_at, is_end_estimated: false };
}

function merged(seen: PageIncident, before: Incident | undefined, sighting: Sighting, at: string): Incident {
  const title = sanitizeLoose(seen.title, MAX_TITLE_LENGTH);
  const named = seen.components?.map((name) => sanitize(name, MAX_TITLE_LENGTH)) ?? [];
  const components = named.length > 0 ? named : (before?.components ?? []);
  const scope = statusPageOf(sighting.provider) ?? {};
  // A page may backdate the start. A later one is only a feed's last edit.
  const started_at = before && before.started_at < seen.started_at ? before.started_at : seen.started_at;
  return {
    provider: sighting.provider,
    id: seen.id,
    title,
    url: before?.url ?? (/^https?:\/\/\S+$/.test(seen.url ?? '') ? (seen.url as string) : null),
    // Several formats drop the rating once it is over.
    impact: seen.impact ?? before?.impact ?? null,
    is_monitoring: seen.is_monitoring ?? false,
    components,
    affects_api: seen.affects_api ?? affectsApi({ title, components }, sighting.components, scope),
    started_at,
    ...endOf(seen, before && { ...before, started_at }, sighting, at),
    updated_at: before?.updated_at ?? at,
  };
}

function logNews({ tx, at }: Run, after: Incident, before: Incident | undefined, lastReadAt: string): void {
  const { provider, id, title, impact, affects_api, url, started_at, resolved_at } = after;
  const detail = { id, title, impact, affects_api, url, started_at, resolved_at };
  const wasOpen = before?.resolved_at === null;
  // One that came and went between two polls is news too.
  const hasOpened = !wasOpen && (resolved_at === null || (!before && resolved_at > lastReadAt));
  if (hasOpened)
    tx.logChange({
      at,
      happened_at: before ? null : started_at,
      type: 'incident.opened',
      subject: provider,
      provider,
      detail,
    });
  if (resolved_at && (wasOpen || hasOpened)) {
    const happened_at = after.is_end_estimated ? null : resolved_at;
    tx.logChange({ at, happened_at, type: 'incident.resolved', subject: provider, provider, detail });
  }
}

/** Stores what differs from `held`, one provider's recent incidents by id, and brings `held` up to date. */
export async function recordIncidents(run: Run, held: Map<string, Incident>, sighting: Sighting): Promise<void> {
  const { at, tx } = run;
  const { listed, listsAllOpen, lastReadAt } = sighting;
  const oldest = new Date(Date.parse(at) - INCIDENT_DAYS * DAY_MS).toISOString();
  const seen = new Map<string, Incident>();
  for (const one of listed) {
    if (Date.parse(one.started_at) - Date.parse(at) > MAX_SKEW_MS) continue;
    const incident = { ...one, id: sanitize(one.id, MAX_TITLE_LENGTH) };
    const isOld = (incident.resolved_at ?? at) < oldest && held.get(incident.id)?.resolved_at !== null;
    // The first poll keeps all that the page lists. Later ones hold only recent incidents, so an old one would look new.
    if (!(isOld && lastReadAt) && !seen.has(incident.id))
      seen.set(incident.id, merged(incident, held.get(incident.id), sighting, at));
  }
  const is_end_estimated = isAfterGap(sighting, at);
  for (const before of held.values()) {
    const hasVanished = listsAllOpen && before.resolved_at === null && !seen.has(before.id);
    if (hasVanished) seen.set(before.id, { ...before, resolved_at: at, is_end_estimated });
  }
  for (const after of seen.values()) {
    const before = held.get(after.id);
    if (before && canonicalJson(before) === canonicalJson(after)) continue;
    const row = { ...after, updated_at: at };
    held.set(row.id, row);
    await tx.put(incidents, [row]);
    if (lastReadAt) logNews(run, row, before, lastReadAt);
  }
}
