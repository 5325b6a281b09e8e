// The verdict on one dependency, given its findings.

import { cohortMember } from '../../common/cohort.ts';
import type { AuditedPackage, MatchedCve } from '../contracts/shapes.ts';
import { type CveSignals, threatOf, worstThreatFirst } from './cve-signals.ts';
import { type Dependency, pinOf, whyUnchecked } from './dependency.ts';
import { type Finding, findingStatus, lowestFix, lowestUpgrade } from './findings.ts';
import { type Affected, unpinnedStatus, type VersionStatus, versionStatus, worstStatus } from './version-match.ts';
import { floorOf } from './versions.ts';

type Ruling = Pick<AuditedPackage, 'verdict' | 'reason'>;

/** Worst first. */
const VERDICTS = ['BLOCK', 'HOLD', 'UNKNOWN', 'PASS'] as const;
const STATUS_ORDER: VersionStatus[] = ['affected', 'ambiguous', 'cleared'];

const counted = (count: number): string => (count === 1 ? '1 advisory' : `${count} advisories`);

/** Each finding with how it bears on the dependency, worst first. */
function matchFindings(dependency: Dependency, findings: readonly Finding[], signals: CveSignals): MatchedCve[] {
  if (dependency.foreign || findings.length === 0) return [];
  const { ecosystem, range } = dependency;
  const pin = pinOf(dependency);
  const floor = range ? floorOf(ecosystem, range) : null;
  const statusOf = (advisory: Affected): VersionStatus =>
    pin ? versionStatus(ecosystem, pin, advisory) : unpinnedStatus(ecosystem, floor, advisory);

  const matches = findings.map((finding): MatchedCve => {
    const version_status = worstStatus(finding.advisories.map(statusOf));
    return {
      cve_id: finding.id,
      aliases: finding.ids.filter((id) => id !== finding.id),
      summary: finding.summary,
      version_status,
      ...threatOf(finding, signals),
      affected_version_ranges: finding.affected_version_ranges,
      fixed_versions: finding.fixed_versions,
      fixed_in: pin && version_status !== 'cleared' ? lowestFix(ecosystem, pin, finding) : null,
      source_url: finding.source_url,
    };
  });
  const rank = ({ version_status }: MatchedCve): number => STATUS_ORDER.indexOf(version_status);
  return matches.sort((a, b) => rank(a) - rank(b) || worstThreatFirst(a, b));
}

/** What is left includes what the upgrade itself brings in. */
function adviceOn(upgrade: string, { ecosystem }: Dependency, findings: readonly Finding[]): string {
  const left = findings.filter((finding) => findingStatus(ecosystem, upgrade, finding) !== 'cleared').length;
  return `Upgrade to ${upgrade}${left > 0 ? `, to which ${counted(left)} with no fix may apply` : ''}.`;
}

function holdReason(open: readonly MatchedCve[], advice: string | null): string {
  const [worst] = open as [MatchedCve];
  const affected = open.filter(({ version_status }) => version_status === 'affected').length;
  const label = worst.is_malware ? 'malware' : `${worst.severity_label}${worst.exploited_in_wild ? ', exploited' : ''}`;
  const sentences = [
    affected > 0 && `Affected by ${counted(affected)}.`,
    open.length > affected && `${counted(open.length - affected)} may apply.`,
    `The worst is ${worst.cve_id} (${label}).`,
    advice,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** A CVE record has no field for fixes, so only an advisory can show that there is none. */
const isAdvised = ({ advisories }: Finding): boolean => advisories.some(({ id }) => !id.startsWith('CVE-'));

function rule(
  open: readonly MatchedCve[],
  findings: readonly Finding[],
  advice: string | null,
  unchecked: string | undefined,
): Ruling | undefined {
  const affected = open.filter(({ version_status }) => version_status === 'affected');
  const malware = affected.find(({ is_malware }) => is_malware);
  if (malware) return { verdict: 'BLOCK', reason: `Known malware (${malware.cve_id}). Do not install it.` };
  const unfixable = affected.find(
    ({ cve_id, exploited_in_wild, fixed_in }) =>
      exploited_in_wild && fixed_in === null && findings.some((one) => one.id === cve_id && isAdvised(one)),
  );
  if (unfixable) return { verdict: 'BLOCK', reason: `${unfixable.cve_id} is exploited in the wild and has no fix.` };
  const caveat = unchecked && `Not checked: ${unchecked}.`;
  if (open.length > 0) return { verdict: 'HOLD', reason: `${caveat ?? ''} ${holdReason(open, advice)}`.trim() };
  return caveat ? { verdict: 'UNKNOWN', reason: caveat } : undefined;
}

/** `matched_cves` includes the findings that the version is clear of. */
export function auditPackage(
  dependency: Dependency,
  findings: readonly Finding[],
  signals: CveSignals,
): AuditedPackage {
  const { ecosystem, name, version } = dependency;
  const matches = matchFindings(dependency, findings, signals);
  const open = matches.filter(({ version_status }) => version_status !== 'cleared');
  const pin = pinOf(dependency);
  const upgrade = pin && open.length > 0 ? lowestUpgrade(ecosystem, pin, findings) : null;
  const advice = upgrade && adviceOn(upgrade, dependency, findings);
  const hasFix = ({ fixed_in, fixed_versions }: MatchedCve): boolean => (pin ? !!fixed_in : fixed_versions.length > 0);
  const member = dependency.foreign ? undefined : cohortMember(ecosystem, name);
  const clean =
    matches.length > 0 ? `This version is outside its ${counted(matches.length)}.` : 'No advisory names it.';
  return {
    package: name,
    ecosystem,
    version,
    ...(rule(open, findings, advice, whyUnchecked(dependency)) ?? { verdict: 'PASS', reason: clean }),
    in_cohort: member !== undefined,
    category: member?.category ?? null,
    exploited: open.some(({ exploited_in_wild }) => exploited_in_wild),
    fix_available: open.length > 0 && open.every(hasFix),
    upgrade_to: upgrade,
    matched_cves: matches,
    version_cleared_count: matches.length - open.length,
  };
}

/** For an answer that is not charged. */
export function withoutEvidence(audited: AuditedPackage): AuditedPackage {
  return { ...audited, matched_cves: [] };
}

export function worstVerdictFirst(a: AuditedPackage, b: AuditedPackage): number {
  return VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict);
}

export function countVerdicts(packages: readonly AuditedPackage[]): Record<Lowercase<Ruling['verdict']>, number> {
  const count = (wanted: Ruling['verdict']): number => packages.filter(({ verdict }) => verdict === wanted).length;
  return { block: count('BLOCK'), hold: count('HOLD'), pass: count('PASS'), unknown: count('UNKNOWN') };
}

/** UNKNOWN counts as HOLD, and so does having nothing to judge. */
export function gateOf(packages: readonly AuditedPackage[]): 'BLOCK' | 'HOLD' | 'PASS' {
  const { block, pass } = countVerdicts(packages);
  if (block > 0) return 'BLOCK';
  return pass > 0 && pass === packages.length ? 'PASS' : 'HOLD';
}
