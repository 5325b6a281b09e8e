import { z } from 'zod';
import { countedUpstream, free, HOUR, integer, list, oneOf, paid, text } from '../../../schemas/index.ts';
import { COHORT_CATEGORIES } from '../../common/cohort-terms.ts';
import { counts, textOrNull } from '../../common/fields.ts';
import { heuristic } from '../../common/provenance.ts';
import {
  ADVISORY_READS,
  AUDIT_READS,
  avidReport,
  avidReports,
  FINDING_READS,
  kevEntries,
  OSV_READS,
} from '../datasets.ts';
import {
  ADVISORY_AGE,
  affectedVersions,
  cveId,
  DAILY,
  describedCve,
  ecosystemName,
  INSTALL_AGE,
  listedAdvisory,
  packageName,
  riskBand,
  sampleCve,
  texts,
} from './shapes.ts';

const category = oneOf(COHORT_CATEGORIES).optional().describe('Only packages of this category of the AI cohort');
const limit = integer(1, 500).default(50).describe('The most vulnerabilities to return');
const period = z.object({ days: z.int(), to: z.string() }).describe('The days whose reports are weighed');
const aiCveFrame = { credits: 1, freshness: ADVISORY_AGE, reads: OSV_READS } as const;

const aiCve = describedCve.extend({
  published_at: textOrNull,
  categories: texts,
  matched_by: z.enum(['advisory', 'kev_product_name']).describe('By name alone, the versions are not known'),
  products: z.array(affectedVersions.extend({ ecosystem: z.string(), package: z.string(), category: z.string() })),
});
export type AiCve = z.output<typeof aiCve>;
const aiCveList = z.object({ total: z.int(), count: z.int(), by_severity: counts, cves: z.array(aiCve) });

export const aiStackCves = paid({
  ...aiCveFrame,
  path: '/api/premium/ai-cves/ai-stack-cves',
  summary: 'Vulnerabilities of the AI cohort’s packages, worst first',
  evidence: null,
  freeSibling: '/api/security/ai-supply-chain-iocs.json',
  alsoReads: AUDIT_READS,
  params: z.object({
    category,
    severity: oneOf(['critical', 'high', 'medium', 'low', 'unknown'])
      .optional()
      .describe('Only vulnerabilities of exactly this severity'),
    limit,
  }),
  example: () => ({ limit: 10 }),
  response: aiCveList,
});

export const exploitedAiCves = paid({
  ...aiCveFrame,
  path: '/api/premium/ai-cves/exploited-in-wild',
  summary: 'The AI cohort’s vulnerabilities that CISA knows to be exploited',
  freshness: { ...ADVISORY_AGE, covers: [...OSV_READS, kevEntries] },
  evidence: null,
  freeSibling: '/api/security/kev',
  reads: [...OSV_READS, kevEntries],
  alsoReads: AUDIT_READS,
  params: z.object({ limit }),
  response: aiCveList,
});

export const oneAiCve = paid({
  ...aiCveFrame,
  path: '/api/premium/ai-cves/cve',
  summary: 'One CVE’s effect on the AI cohort: packages, ranges, fixes and exploitation',
  evidence: null,
  freeSibling: '/api/security/cve/{CVE-id}',
  alsoReads: AUDIT_READS,
  params: z.object({ cve_id: cveId }),
  example: (samples) => ({ cve_id: sampleCve(samples, 'aiCve') }),
  response: z.object({ cve_id: z.string(), cve: aiCve }),
});

export const aiCveBatch = paid({
  ...aiCveFrame,
  path: '/api/premium/ai-cves/batch',
  summary: 'Up to 10 CVEs’ effect on the AI cohort',
  evidence: null,
  freeSibling: '/api/security/cve/{CVE-id}',
  alsoReads: AUDIT_READS,
  params: z.object({ ids: list(cveId, 1, 10).describe('CVE ids, such as `CVE-2025-3248`') }),
  example: (samples) => ({ ids: `${sampleCve(samples, 'aiCve')},CVE-2021-44228` }),
  response: z.object({
    requested: z.int(),
    found: z.int(),
    results: z.array(z.object({ cve_id: z.string(), found: z.boolean(), cve: aiCve.nullable() })),
  }),
});

const feed = z.object({ total: z.int(), count: z.int(), ...heuristic });

export const ghsaFeed = paid({
  path: '/api/premium/security/ghsa/ai-feed',
  summary: 'The 200 newest GitHub advisories about AI packages',
  credits: 1,
  freshness: { maxAgeSeconds: 9 * HOUR, reason: 'Advisories are read every 6 hours' },
  evidence: null,
  freeSibling: '/api/security/ai-supply-chain-iocs.json',
  reads: OSV_READS,
  alsoReads: ADVISORY_READS,
  response: feed.extend({
    by_severity: counts,
    advisories: z.array(listedAdvisory.extend({ age_days: z.int().nullable(), in_cohort: z.boolean() })),
  }),
});

export const supplyChainIocs = free({
  path: '/api/security/ai-supply-chain-iocs.json',
  summary: 'The 500 newest malicious packages that have AI names',
  reads: OSV_READS,
  alsoReads: ADVISORY_READS,
  cacheSeconds: HOUR,
  upgrade: ghsaFeed.path,
  response: feed.extend({ entries: z.array(listedAdvisory) }),
});

const radarRow = z.object({
  package: z.string(),
  ecosystem: z.string(),
  category: z.string(),
  risk_score: z.int(),
  risk_band: riskBand,
  advisories_total: z.int(),
  advisories_90d: z.int(),
  critical_30d: z.int(),
  high_30d: z.int(),
  critical_90d: z.int(),
  high_90d: z.int(),
  malware_90d: z.int(),
  exploited_90d: z
    .int()
    .nullable()
    .describe('Findings that joined KEV in the last 90 days; null while KEV is not loaded'),
  unfixed_critical_or_high: z.int(),
  latest_advisory: listedAdvisory
    .pick({ id: true, summary: true, severity: true, published_at: true, source_url: true })
    .nullable(),
});
export type RadarRow = z.output<typeof radarRow>;

export const securityRadar = paid({
  path: '/api/premium/ai-safety/packages/security/radar',
  summary: 'Each AI cohort package’s risk score, 0 to 100, from its recent and unfixed advisories',
  credits: 1,
  freshness: INSTALL_AGE,
  evidence: ({ window }) => countedUpstream(window.days, window.to),
  freeSibling: '/api/ai-safety/packages/security',
  reads: OSV_READS,
  alsoReads: FINDING_READS,
  params: z.object({
    ecosystem: ecosystemName.optional().describe('Only packages of this registry'),
    category,
    package: packageName.optional().describe('Only this package'),
    min_risk_score: integer(0, 100).default(0).describe('The lowest risk score to list'),
  }),
  response: z.object({
    window: period,
    count: z.int(),
    by_band: counts,
    packages: z.array(radarRow.extend({ rank: z.int() })),
    ...heuristic,
  }),
});

export const cohortSecurity = free({
  path: '/api/ai-safety/packages/security',
  summary: 'Each AI cohort package’s count of advisories, and its newest',
  reads: OSV_READS,
  alsoReads: FINDING_READS,
  cacheSeconds: HOUR,
  upgrade: securityRadar.path,
  response: z.object({
    count: z.int(),
    packages: z.array(
      radarRow.pick({ package: true, ecosystem: true, category: true, advisories_total: true, latest_advisory: true }),
    ),
  }),
});

export const incidentExposure = paid({
  path: '/api/premium/ai-safety/incidents/exposure',
  summary: 'Vendors ranked by their reports in the AI Vulnerability Database, weighted by recency',
  credits: 1,
  freshness: DAILY,
  evidence: ({ window }) => countedUpstream(window.days, window.to),
  freeSibling: '/api/ai-safety/incidents/avid',
  reads: [avidReports],
  params: z.object({
    vendor: text(100).optional().describe('Part of a vendor’s name, matched without case or punctuation'),
    risk_domain: oneOf(['Security', 'Ethics', 'Performance'])
      .optional()
      .describe('Only reports that are filed under this kind of risk'),
    within_days: integer(1, 3650).optional().describe('Only reports of the last so many days; by default all'),
  }),
  response: z.object({
    window: period,
    reports_total: z.int(),
    count: z.int(),
    vendors: z.array(
      z.object({
        rank: z.int(),
        vendor: z.string(),
        reports: z.int(),
        as_developer: z.int(),
        as_deployer: z.int(),
        exposure_score: z.number(),
        risk_domains: counts,
        latest_reports: z.array(avidReport.pick({ id: true, title: true, reported_date: true, url: true })),
      }),
    ),
    ...heuristic,
  }),
});

export const avidNewest = free({
  path: '/api/ai-safety/incidents/avid',
  summary: 'The 50 newest reports in the AI Vulnerability Database',
  reads: [avidReports],
  cacheSeconds: HOUR,
  upgrade: incidentExposure.path,
  response: z.object({ total: z.int(), count: z.int(), reports: z.array(avidReport) }),
});
