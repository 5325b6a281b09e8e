import { z } from 'zod';
import {
  coverageOfPoints,
  date,
  daysBetween,
  decimal,
  flag,
  free,
  HOUR,
  integer,
  oneOf,
  paid,
  preview,
  text,
} from '../../../schemas/index.ts';
import { figure, textOrNull } from '../../common/fields.ts';
import { curated } from '../../common/provenance.ts';
import {
  ADVISORY_READS,
  AUDIT_READS,
  affectedProduct,
  cveBaselines,
  cves,
  cvssScore,
  epssDays,
  epssScores,
  kevEntries,
  kevEntry,
  kevReleases,
  productStatus,
  severity,
  ssvcPoints,
} from '../datasets.ts';
import { cveId, DAILY, listedAdvisory, PAST, sampleCve, texts } from './shapes.ts';

const briefCve = z.object({
  id: z.string(),
  state: z.string(),
  published_at: textOrNull,
  updated_at: textOrNull,
  summary: textOrNull,
  cvss: cvssScore.nullable().describe('The score that `severity_band` comes from'),
  severity_band: severity.nullable(),
  cwes: texts,
  tags: texts.nullable().describe('Such as `disputed`; null until the record has been read again'),
  source_url: z.string(),
});
export type BriefCve = z.output<typeof briefCve>;

const shownProduct = affectedProduct.extend({
  status: productStatus.describe('`affected` if any version is'),
  affected_version_ranges: texts,
  unaffected_version_ranges: texts,
});
export type ShownProduct = z.output<typeof shownProduct>;

const decision = z.enum(['Track', 'Track*', 'Attend', 'Act']);
const timeline = z.enum(['fix on system upgrade', '60 days', '14 days', '3 days', '3 days & forensic investigation']);
const tableSource = z.object({ name: z.string(), url: z.string(), as_of: z.string() });

const triagedCve = z.object({
  cve_id: z.string(),
  summary: textOrNull,
  published_at: textOrNull,
  cvss: figure,
  cvss_version: textOrNull,
  epss: figure,
  on_kev: z.boolean().nullable(),
  kev_due_date: textOrNull,
  ssvc: ssvcPoints.extend({ decision: decision.describe('For a medium mission impact') }).nullable(),
  disputed: z.boolean().nullable(),
  affected: z
    .array(
      shownProduct.pick({
        vendor: true,
        product: true,
        package_name: true,
        affected_version_ranges: true,
        unaffected_version_ranges: true,
      }),
    )
    .nullable()
    .describe('The first 10 affected products; null until the record has been read again'),
  affected_count: z.int().nullable(),
  source_url: z.string(),
});
export type TriagedCve = z.output<typeof triagedCve>;

export const cleaned = z.object({
  source_format: z.string(),
  target_format: z.string(),
  source_payload: z.string().describe('Where the original is'),
  schema_version: z.string(),
  cleaning_version: z.string(),
  transformed_at: textOrNull,
});

const cveDay = z.object({
  date: z.string(),
  count: z.int(),
  cve_ids: texts,
  complete: z.boolean().describe('False when the count is only a lower bound'),
});
export type CveDay = z.output<typeof cveDay>;

export const cleanCve = paid({
  path: '/api/premium/clean/cve/{cve_id}',
  summary: 'One CVE record as flat fields; one that is not held is looked up',
  credits: 1,
  freshness: { ...DAILY, covers: [cves] },
  evidence: null,
  freeSibling: '/api/security/cve/{CVE-id}',
  alsoReads: [cves],
  params: z.object({ cve_id: cveId }),
  example: (samples) => ({ cve_id: sampleCve(samples, 'cve') }),
  response: cleaned.extend({
    data: briefCve.extend({
      cvss_v3_1_score: figure,
      cvss_v3_1_severity: textOrNull,
      cvss_scores: z.array(cvssScore),
      affected_products: texts,
      affected_count: z.int(),
      affected: z.array(shownProduct).describe('Every product that the record names, with its status and versions'),
      references_count: z.int(),
      references_top: texts,
    }),
  }),
});

export const cveRange = paid({
  path: '/api/premium/security/cve/range',
  summary: 'The CVEs of up to 30 days, most urgent first, with KEV, EPSS, SSVC and affected versions',
  credits: 1,
  freshness: {
    ...PAST,
    reason: 'Past days do not go stale, but KEV and EPSS, which rank them, do after 36 hours',
    inputs: [kevEntries, epssDays].map((dataset) => ({ dataset, maxAgeSeconds: 36 * HOUR })),
  },
  evidence: ({ days }, { from, to }) =>
    coverageOfPoints(
      days.filter(({ complete }) => complete),
      daysBetween(from, to) + 1,
    ),
  freeSibling: '/api/security/cve/by-date/{YYYY-MM-DD}',
  reads: [cves],
  alsoReads: [cveBaselines, kevEntries, kevReleases, epssScores, epssDays],
  params: z.object({
    from: date().describe('First UTC day of publication, inclusive'),
    to: date().describe('Last UTC day, inclusive; a range is at most 30 days'),
    min_cvss: decimal(0, 10)
      .optional()
      .describe('The lowest CVSS score to list; leaves out the CVEs that have none yet'),
    min_epss: decimal(0, 1)
      .optional()
      .describe('The lowest EPSS probability to list; leaves out the CVEs that have none yet'),
    kev: flag().optional().describe('Only those on KEV or, with false, only the others'),
    vendor: text(100)
      .regex(/[\p{L}\p{N}]/u, { error: 'must be a name' })
      .optional()
      .describe('The name of an affected product’s vendor, or whole words of it'),
    limit: integer(1, 1000).default(100).describe('The most CVEs to return'),
    offset: integer(0, 1_000_000).default(0).describe('How many CVEs to skip: the `next_offset` of the page before'),
  }),
  example: ({ ids, today }) => ({ from: ids.cveWeekStart ?? today, to: ids.cveDay ?? today }),
  response: z.object({
    days_returned: z.int(),
    cves_total: z.int().describe('Like `days`, before the filters'),
    cves_matched: z.int(),
    next_offset: z.int().nullable(),
    cves: z.array(triagedCve),
    days: z.array(cveDay),
    not_loaded: texts.describe('Feeds that had no data, so their fields are null'),
    attribution: z.string(),
  }),
});

export const verifiedCve = paid({
  path: '/api/premium/security/verified/{cve_id}',
  summary: 'One CVE across the CVE List, KEV, EPSS, OSV and CISA’s enrichment, naming those that confirm it',
  credits: 1,
  freshness: { ...DAILY, covers: [cves, kevEntries, epssDays] },
  evidence: null,
  freeSibling: '/api/security/cve/{CVE-id}',
  alsoReads: AUDIT_READS,
  params: z.object({ cve_id: cveId }),
  example: (samples) => ({ cve_id: sampleCve(samples, 'cve') }),
  response: z.object({
    cve_id: z.string(),
    status: z.enum(['corroborated', 'single_source', 'rejected']),
    disputed: z.boolean().nullable().describe('The record is tagged so: a party denies that it is a vulnerability'),
    confirmed_by: texts.describe(
      'Databases that record the flaw themselves. EPSS scores every CVE, and SSVC is part of the record.',
    ),
    corroboration_count: z.int(),
    not_consulted: texts.describe('Databases that are not loaded or could not be reached'),
    exploited_in_wild: z.boolean().nullable(),
    record: briefCve.nullable(),
    affected: z.array(shownProduct).nullable(),
    kev: kevEntry.nullable(),
    epss: z.object({ date: z.string(), epss: z.number(), percentile: z.number() }).nullable(),
    ssvc: ssvcPoints.nullable(),
    advisories: z.array(listedAdvisory),
  }),
});

export const ssvcVerdict = paid({
  path: '/api/premium/security/ssvc-verdict',
  summary:
    'CISA’s SSVC decision for a CVE (Track, Track*, Attend or Act) and its BOD 26-04 deadline, cross-checked with KEV',
  credits: 1,
  freshness: {
    maxAgeSeconds: null,
    reason: 'Decision points are dated in the answer; KEV, which can overrule them, may be 36 hours old',
    inputs: [{ dataset: kevEntries, maxAgeSeconds: 36 * HOUR }],
  },
  evidence: null,
  freeSibling: '/api/preview/security/ssvc-verdict',
  alsoReads: [cves, kevEntries, kevReleases],
  params: z.object({
    cve: cveId,
    mission_impact: oneOf(['low', 'medium', 'high'])
      .default('medium')
      .describe('What losing the affected system would mean to your mission and to public well-being'),
    publicly_exposed: flag().default(true).describe('Whether the affected system can be reached from the internet'),
    found_on: date().optional().describe('When you found it on that system; by default today'),
  }),
  example: (samples) => ({ cve: sampleCve(samples, 'cve') }),
  response: z.object({
    verdict_kind: z.literal('ssvc_decision'),
    cve: z.string(),
    decision,
    mission_impact: z.string(),
    decisions: z.object({ low: decision, medium: decision, high: decision }),
    decision_points: ssvcPoints,
    scored_at: textOrNull,
    kev_cross_check: z.object({
      on_kev: z.boolean().nullable(),
      date_added: textOrNull,
      checked_at: textOrNull,
      recomputed: z.boolean(),
      published_exploitation: z.string(),
    }),
    recommendation: z.string(),
    ...curated,
    decision_table: tableSource,
    bod_26_04: z
      .object({
        publicly_exposed: z.boolean(),
        decision: timeline,
        days: z.int().nullable(),
        counted_from: z.string().describe('The earlier of `found_on` and the day that it joined KEV'),
        deadline: textOrNull,
        decisions: z.object({ internal: timeline, exposed: timeline }),
        decision_table: tableSource,
      })
      .nullable()
      .describe('Null while the KEV catalog is not loaded'),
  }),
});

export const ssvcPreview = preview({
  path: '/api/preview/security/ssvc-verdict',
  of: ssvcVerdict,
  summary: 'A CVE’s three SSVC decision points, without the decision',
  response: ssvcVerdict.response.pick({ verdict_kind: true, cve: true, decision_points: true, scored_at: true }),
});

export const cveRecord = free({
  path: '/api/security/cve/{CVE-id}',
  summary: 'One CVE in brief',
  reads: [cves],
  alsoReads: [cveBaselines, kevEntries, ...ADVISORY_READS],
  cacheSeconds: HOUR,
  upgrade: cleanCve.path,
  params: z.object({ 'CVE-id': cveId }),
  example: (samples) => ({ 'CVE-id': sampleCve(samples, 'cve') }),
  response: z.object({ cve: briefCve, attribution: z.string() }),
});

export const cvesByDate = free({
  path: '/api/security/cve/by-date/{YYYY-MM-DD}',
  summary: 'The CVEs published on one UTC day',
  reads: [cves],
  alsoReads: [cveBaselines],
  cacheSeconds: HOUR,
  upgrade: cveRange.path,
  params: z.object({ 'YYYY-MM-DD': date().describe('The UTC day of publication') }),
  example: ({ ids, today }) => ({ 'YYYY-MM-DD': ids.cveDay ?? today }),
  response: cveDay.extend({ attribution: z.string() }),
});
