import { z } from 'zod';
import {
  type Dataset,
  dataset,
  day,
  type FactOf,
  historyDataset,
  lookup,
  type RowOf,
  time,
} from '../../schemas/index.ts';

/** Worst first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'none'] as const;
export const severity = z.enum(SEVERITIES);
export type Severity = z.output<typeof severity>;

export const cvssScore = z.object({
  version: z.string(),
  score: z.number(),
  severity,
  vector: z.string().nullable(),
  /** Who scored it: the CNA, or a publisher that enriched the record. */
  source: z.string(),
});
export type CvssScore = z.output<typeof cvssScore>;

export const ssvcPoints = z.object({
  exploitation: z.enum(['none', 'poc', 'active']),
  automatable: z.enum(['no', 'yes']),
  technical_impact: z.enum(['partial', 'total']),
});
export type SsvcPoints = z.output<typeof ssvcPoints>;

export const productStatus = z.enum(['affected', 'unaffected', 'unknown']);
export type ProductStatus = z.output<typeof productStatus>;

/** One entry of a record's `affected` list, which also names products that are not. */
export const affectedProduct = z.object({
  vendor: z.string().nullable(),
  product: z.string().nullable(),
  package_name: z.string().nullable(),
  /** Who lists it: the CNA, or a publisher that enriched the record. */
  source: z.string(),
  /** The status of the versions that are not listed. */
  default_status: productStatus.nullable(),
  versions: z.array(
    z.object({
      version: z.string(),
      status: productStatus,
      less_than: z.string().nullable(),
      less_than_or_equal: z.string().nullable(),
      version_type: z.string().nullable(),
      changes: z.array(z.object({ at: z.string(), status: productStatus })),
    }),
  ),
});
export type AffectedProduct = z.output<typeof affectedProduct>;

export const cves = dataset({
  name: 'cves',
  description: 'The CVE List, with CISA’s SSVC decision points. `scores` is in order of preference.',
  key: ['id'],
  columns: {
    id: z.string(),
    state: z.string(),
    published_at: time.nullable(),
    updated_at: time.nullable(),
    summary: z.string().nullable(),
    severity: severity.nullable(),
    scores: z.array(cvssScore),
    cwes: z.array(z.string()),
    /** As `looseName` spells them. */
    vendors: z.array(z.string()),
    products: z.array(z.string()),
    products_count: z.int(),
    references_top: z.array(z.string()),
    references_count: z.int(),
    exploitation: ssvcPoints.shape.exploitation.nullable(),
    automatable: ssvcPoints.shape.automatable.nullable(),
    technical_impact: ssvcPoints.shape.technical_impact.nullable(),
    ssvc_at: time.nullable(),
    /** Null in a row that was stored before statuses were read. Its `products` may then name some that are unaffected. */
    affected: z.array(affectedProduct).nullable(),
    /** Such as `disputed`. */
    tags: z.array(z.string()).nullable(),
  },
});
export type Cve = RowOf<typeof cves>;

export const cveBaselines = dataset({
  name: 'cve_baselines',
  description: 'Each load of the whole CVE List. Without one, a count of CVEs is a lower bound.',
  key: ['date'],
  // `has_statuses` is null for a load whose rows have no `affected`.
  columns: { date: day, records: z.int(), has_statuses: z.boolean().nullable() },
});

export const CVE_LICENSE = 'CVE Program Terms of Use';

export const cveLookup = lookup<string, Cve | null>({
  id: 'cve-record',
  url: 'https://cveawg.mitre.org/api/cve',
  license: CVE_LICENSE,
  output: cves.row.nullable(),
});

export const kevEntry = z.object({
  cve_id: z.string(),
  vendor: z.string(),
  product: z.string(),
  vulnerability_name: z.string(),
  date_added: day,
  due_date: day.nullable(),
  description: z.string(),
  required_action: z.string(),
  ransomware_use: z.enum(['yes', 'unknown', 'no']),
  cwes: z.array(z.string()),
  notes_urls: z.array(z.string()),
});

export const kevEntries = historyDataset({
  name: 'kev_entries',
  // CISA has removed a handful of entries in all.
  checks: { minRows: 1, maxLostShare: 0.1 },
  description: 'CISA’s Known Exploited Vulnerabilities.',
  key: ['cve_id'],
  columns: kevEntry.shape,
});
export type KevEntry = FactOf<typeof kevEntries>;

export const kevReleases = dataset({
  name: 'kev_releases',
  description: 'The versions of the KEV catalog that were captured.',
  key: ['date_released'],
  datedBy: 'date_released',
  columns: { date_released: time, catalog_version: z.string() },
});

export const epssScores = dataset({
  name: 'epss_scores',
  description: 'Daily EPSS scores. `cve` is the id as a number, year × 10^10 + sequence, which sorts and packs faster.',
  mode: 'log',
  key: ['cve', 'date'],
  columns: { cve: z.int(), date: day, epss: z.number(), percentile: z.number() },
});

export const epssDays = dataset({
  name: 'epss_days',
  description: 'The days that EPSS scores are held for, dated by the file itself.',
  key: ['date'],
  columns: { date: day, model_version: z.string(), scores: z.int(), bytes: z.int() },
});

/** A run of affected versions. A null `introduced` is the first release; with neither end it is still open. */
const versionRange = z.object({
  introduced: z.string().nullable(),
  fixed: z.string().nullable(),
  last_affected: z.string().nullable(),
  /** For an open range, GitHub's bound on the versions that were examined, such as `< 15.5.1`. */
  last_known: z.string().nullable(),
});
export type VersionRange = z.output<typeof versionRange>;

const advisoryColumns = {
  ecosystem: z.string(),
  package: z.string(),
  id: z.string(),
  aliases: z.array(z.string()),
  summary: z.string(),
  severity: severity.nullable(),
  cvss_score: z.number().nullable(),
  is_malware: z.boolean(),
  published_at: time.nullable(),
  ranges: z.array(versionRange),
  /** Affected versions named one by one. Except for malware, those inside `ranges` are left out. */
  versions: z.array(z.string()),
};
export type Advisory = z.output<z.ZodObject<typeof advisoryColumns>>;

function advisoryDataset(name: string, origin: string): Dataset<Advisory> {
  const description = `${origin}: a row for each advisory and package. Withdrawn advisories are removed.`;
  return dataset({ name, description, key: ['package', 'ecosystem', 'id'], columns: advisoryColumns });
}

/** One dataset each, so that an ecosystem that is missing or stale is never covered for by the other. */
export const osvAdvisories = {
  PyPI: advisoryDataset('osv_pypi', 'OSV for PyPI'),
  npm: advisoryDataset('osv_npm', 'OSV for npm'),
};
export const githubAdvisories = advisoryDataset('github_advisories', 'Recently changed GitHub advisories');

export const OSV_READS = [osvAdvisories.PyPI, osvAdvisories.npm];
/** What `findingsFor` reads. */
export const ADVISORY_READS = [...OSV_READS, githubAdvisories];
/** What `kevOnlyFindings` reads. */
export const FINDING_READS = [...ADVISORY_READS, kevEntries, kevReleases, cves];
/** What `auditDependencies` and `aiCves` read. */
export const AUDIT_READS = [...FINDING_READS, epssScores, epssDays];

export const avidReport = z.object({
  id: z.string(),
  title: z.string(),
  developers: z.array(z.string()),
  deployers: z.array(z.string()),
  artifacts: z.array(z.string()),
  kind: z.string().nullable(),
  risk_domains: z.array(z.string()),
  reported_date: day.nullable(),
  url: z.string(),
});
export type AvidReport = z.output<typeof avidReport>;

export const avidReports = dataset({
  name: 'avid_reports',
  description: 'Reports in the AI Vulnerability Database. `blob` is the git hash of the file at `path`.',
  key: ['path'],
  columns: { path: z.string(), blob: z.string(), ...avidReport.shape },
});
