// Findings that rest on a CVE record: KEV can list a flaw before any advisory does, and an advisory can lack versions.

import { type Data, groupBy, memoryView, sql } from '../../../frame.ts';
import { COHORT, type Ecosystem } from '../../common/cohort.ts';
import { type Advisory, type Cve, cves, FINDING_READS, type KevEntry } from '../datasets.ts';
import { productsNamed, shownProduct, versionsAffected } from '../rules/affected-products.ts';
import { type Finding, findingsOf } from '../rules/findings.ts';
import { looseName } from '../rules/loose-name.ts';
import { cohortFindings, type FindingsOf, findingsWhere, lookupOf, type PackageRef } from './advisories.ts';
import { cvePageUrl } from './cves.ts';
import { kevCatalog } from './kev.ts';

async function recordsOf(data: Data, ids: readonly string[]): Promise<Map<string, Cve>> {
  const rows = ids.length > 0 ? await data.rows(cves, sql`id IN ${ids} AND state = 'PUBLISHED'`) : [];
  return new Map(rows.map((row) => [row.id, row]));
}

function advisoryOf(id: string, summary: string, { ecosystem, name }: PackageRef, record: Cve | undefined): Advisory {
  const [score] = record?.scores ?? [];
  return {
    ecosystem,
    package: name,
    id,
    aliases: [],
    summary,
    severity: record?.severity ?? null,
    cvss_score: score?.version.startsWith('3') ? score.score : null,
    is_malware: false,
    published_at: record?.published_at ?? null,
    ...(versionsAffected(ecosystem, productsNamed(record?.affected ?? [], name)) ?? { ranges: [], versions: [] }),
  };
}

function asFinding({ cve_id, vulnerability_name }: KevEntry, member: PackageRef, record: Cve | undefined): Finding {
  const finding = findingsOf([advisoryOf(cve_id, vulnerability_name, member, record)])[0] as Finding;
  // Versions that cannot be compared can still be read by the caller.
  const worded = productsNamed(record?.affected ?? [], member.name).flatMap(
    (one) => shownProduct(one).affected_version_ranges,
  );
  const { affected_version_ranges: matched } = finding;
  return { ...finding, affected_version_ranges: matched.length > 0 ? matched : worded, source_url: cvePageUrl(cve_id) };
}

/**
 * The KEV entries for a product of a package's name that no advisory about that name covers. Outside the cohort a name
 * alone proves nothing (npm has a `windows`), so an advisory must tie the package to another entry for the product.
 */
export const kevOnlyFindings = memoryView(FINDING_READS, async (data): Promise<FindingsOf> => {
  const catalog = await data.load(kevCatalog);
  if (!catalog) return lookupOf([]);
  const byProduct = groupBy(catalog.entries, ({ product }) => looseName(product));
  const spellings = [...new Set(catalog.entries.map(({ product }) => product.toLowerCase().replace(/[\s_]+/g, '-')))];
  const namesakes = await findingsWhere(data, sql`package IN ${spellings} AND NOT is_malware`);
  const advised = groupBy([...COHORT.flatMap(await data.load(cohortFindings)), ...namesakes], (one) =>
    looseName(one.package),
  );

  const pairs = new Map<string, [KevEntry, PackageRef]>();
  function pair({ ecosystem, name }: PackageRef, vendor?: string): void {
    const covered = advised.get(looseName(name))?.flatMap(({ cve_ids }) => cve_ids) ?? [];
    for (const entry of byProduct.get(looseName(name)) ?? []) {
      if (covered.includes(entry.cve_id) || (vendor && vendor !== entry.vendor)) continue;
      pairs.set(`${entry.cve_id} ${ecosystem} ${name}`, [entry, { ecosystem, name }]);
    }
  }
  for (const member of COHORT) pair(member);
  for (const { cve_ids, ecosystem, package: name } of namesakes) {
    const tie = byProduct.get(looseName(name))?.find(({ cve_id }) => cve_ids.includes(cve_id));
    if (tie) pair({ ecosystem: ecosystem as Ecosystem, name }, tie.vendor);
  }
  const records = await recordsOf(
    data,
    [...pairs.values()].map(([{ cve_id }]) => cve_id),
  );
  return lookupOf([...pairs.values()].map(([entry, member]) => asFinding(entry, member, records.get(entry.cve_id))));
});

const hasNoVersions = ({ advisories }: Finding): boolean =>
  advisories.every(({ ranges, versions }) => ranges.length + versions.length === 0);

/** Gives a finding whose advisories name no version those of its CVE record, if that names the package. */
export async function recordedVersions(
  data: Data,
  findings: readonly Finding[],
): Promise<(finding: Finding) => Finding> {
  const records = await recordsOf(
    data,
    findings.filter(hasNoVersions).flatMap(({ cve_ids }) => cve_ids),
  );
  return (finding) => {
    const record = records.get(finding.id);
    if (!record || !hasNoVersions(finding) || finding.cve_ids.length > 1 || finding.is_malware) return finding;
    const recorded = advisoryOf(
      record.id,
      finding.summary,
      { ecosystem: finding.ecosystem as Ecosystem, name: finding.package },
      record,
    );
    const { advisories, affected_version_ranges, fixed_versions } = findingsOf([recorded])[0] as Finding;
    return affected_version_ranges.length > 0
      ? { ...finding, advisories, affected_version_ranges, fixed_versions }
      : finding;
  };
}
