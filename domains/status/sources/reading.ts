import { z } from 'zod';
import { timeOrNull } from '../../../frame.ts';
import type { Component, Impact, Incident, Maintenance, State } from '../datasets.ts';

export type PageIncident = Pick<Incident, 'id' | 'title' | 'impact' | 'started_at' | 'resolved_at'> &
  Partial<Pick<Incident, 'url' | 'components' | 'is_monitoring' | 'affects_api'>>;

/** What one reply says. A field is absent when the reply does not speak of it. */
export interface Reading {
  /** The page's overall state. Without it the reply only adds detail, and is not a poll. */
  headline?: State;
  components?: Omit<Component, 'is_api'>[];
  /** The page may have more components than these. */
  isCut?: boolean;
  incidents?: PageIncident[];
  /** Every open incident is listed, so one that is not has ended. */
  listsAllOpen?: boolean;
  /** Planned work that is under way. */
  maintenance?: Maintenance[];
  /** By id, when incidents ended, for a page that lists them elsewhere without it. */
  endings?: Record<string, string>;
}

export const instant = z
  .string()
  .transform(timeOrNull)
  .pipe(z.string({ error: 'must be a time' }));

const squash = (word: string): string => word.toLowerCase().replace(/[^a-z]/g, '');

/** The platforms' words for a state. One that we do not know is never taken for good news. */
export function stateOf(word: string): State {
  const plain = squash(word);
  if (/^(operational|none|up|resolved|available)$/.test(plain)) return 'operational';
  if (/^(critical|down|downtime|(all)?majoroutage|fulloutage|outage)$/.test(plain)) return 'down';
  return /minor|major|degraded|partial|maintenance|issues|disruption/.test(plain) ? 'degraded' : 'unknown';
}

export function impactOf(word: string | null | undefined): Impact | null {
  const plain = squash(word ?? '');
  if (/^(none|info|informational|maintenance)$/.test(plain)) return 'informational';
  if (/^(critical|downtime|majoroutage|fulloutage|outage)$/.test(plain)) return 'critical';
  if (/^(major|partialoutage|disruption)$/.test(plain)) return 'major';
  return /minor|medium|degraded/.test(plain) ? 'minor' : null;
}

/** For formats that rate only the affected components. */
export function worstImpact(words: readonly string[]): Impact | null {
  const impacts = words.map(impactOf);
  return (['critical', 'major', 'minor'] as const).find((impact) => impacts.includes(impact)) ?? null;
}
