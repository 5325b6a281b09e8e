// Risk scores from 0 to 100. They are rules of thumb for ranking, not probabilities.

import { daysBetween, sum } from '../../../frame.ts';
import type { CohortPackage } from '../../common/cohort.ts';
import type { RadarRow } from '../contracts/ai.ts';
import type { RiskBand, Threat } from '../contracts/shapes.ts';
import type { KevEntry } from '../datasets.ts';
import { type Finding, isUnfixed } from './findings.ts';

const MAX_SCORE = 100;
const BAND_FLOORS: [RiskBand, number][] = [
  ['critical', 75],
  ['high', 50],
  ['medium', 25],
];

/** One open finding puts a package in the band of its severity. An unrated one is taken to be high. */
const OPEN_POINTS = { critical: 75, high: 50, unknown: 50, medium: 25, low: 10, none: 0 };
/** Exploitation lifts the score a whole band. */
const EXPLOITED_POINTS = 25;
/** Further findings add a little each, but never a whole band. */
const FURTHER = { points: 3, most: 24 };

export const RADAR_DAYS = 90;
/** Three fresh criticals reach the top band; a finding counts for less after a month, and not at all after three. */
const RADAR_POINTS = {
  within30Days: { critical: 25, high: 12, other: 4 },
  within90Days: { critical: 10, high: 5, other: 2 },
  malware: 50,
  exploited: 50,
  unfixed: 5,
};

export function riskBandOf(score: number): RiskBand {
  return BAND_FLOORS.find(([, floor]) => score >= floor)?.[0] ?? 'low';
}

export function openRiskScore(open: readonly Threat[]): number {
  if (open.length === 0) return 0;
  if (open.some(({ is_malware }) => is_malware)) return MAX_SCORE;
  const pointsOf = (one: Threat): number =>
    OPEN_POINTS[one.severity_label] + (one.exploited_in_wild ? EXPLOITED_POINTS : 0);
  const further = Math.min((open.length - 1) * FURTHER.points, FURTHER.most);
  return Math.min(Math.max(...open.map(pointsOf)) + further, MAX_SCORE);
}

/** `findings` are newest first. */
export function radarRow(
  { ecosystem, name, category }: CohortPackage,
  findings: readonly Finding[],
  kev: ReadonlyMap<string, KevEntry> | null,
  today: string,
): RadarRow {
  const isWithin = (days: number, time?: string | null): boolean => !!time && daysBetween(time, today) < days;
  const within = (days: number): Finding[] => findings.filter(({ published_at }) => isWithin(days, published_at));
  // By the day that it joined KEV, which can be years after it was published.
  const exploited = findings.filter(({ cve_ids }) =>
    cve_ids.some((id) => isWithin(RADAR_DAYS, kev?.get(id)?.date_added)),
  );
  const [month, quarter] = [within(30), within(RADAR_DAYS)];
  const rated = (some: readonly Finding[], wanted: string): number =>
    some.filter(({ severity }) => severity === wanted).length;
  const unfixed = findings.filter((finding) => isUnfixed(ecosystem, finding));
  const unfixed_critical_or_high = rated(unfixed, 'critical') + rated(unfixed, 'high');

  const recentPoints = quarter.map((finding) => {
    if (finding.is_malware) return RADAR_POINTS.malware;
    const points = month.includes(finding) ? RADAR_POINTS.within30Days : RADAR_POINTS.within90Days;
    return finding.severity === 'critical' || finding.severity === 'high' ? points[finding.severity] : points.other;
  });
  const extraPoints = exploited.length * RADAR_POINTS.exploited + unfixed_critical_or_high * RADAR_POINTS.unfixed;
  const risk_score = Math.min(sum(recentPoints) + extraPoints, MAX_SCORE);
  const [latest] = findings;
  return {
    package: name,
    ecosystem,
    category,
    risk_score,
    risk_band: riskBandOf(risk_score),
    advisories_total: findings.length,
    advisories_90d: quarter.length,
    critical_30d: rated(month, 'critical'),
    high_30d: rated(month, 'high'),
    critical_90d: rated(quarter, 'critical'),
    high_90d: rated(quarter, 'high'),
    malware_90d: quarter.filter(({ is_malware }) => is_malware).length,
    exploited_90d: kev ? exploited.length : null,
    unfixed_critical_or_high,
    latest_advisory: latest
      ? {
          id: latest.id,
          summary: latest.summary,
          severity: latest.severity ?? 'unknown',
          published_at: latest.published_at,
          source_url: latest.source_url,
        }
      : null,
  };
}
