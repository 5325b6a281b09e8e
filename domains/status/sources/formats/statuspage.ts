// Atlassian Statuspage, and incident.io's copy of its API.
import { z } from 'zod';
import { parseReply } from '../../../../frame.ts';
import { impactOf, instant, type PageIncident, type Reading, stateOf } from '../reading.ts';

const incident = z.object({
  id: z.string(),
  name: z.string(),
  status: z.string(),
  impact: z.string().nullish(),
  created_at: instant,
  started_at: instant.nullish(),
  updated_at: instant.nullish(),
  resolved_at: instant.nullish(),
  components: z.array(z.object({ name: z.string() })).nullish(),
  incident_updates: z.array(z.object({ display_at: instant })).catch([]),
});
const plannedWork = incident
  .pick({ name: true, status: true, components: true })
  .extend({ scheduled_until: instant.nullish() });
const component = z.object({ name: z.string(), status: z.string(), group: z.unknown().optional() });
const UNDER_WAY = /in_progress|verifying/;
const summary = z.object({
  status: z.object({ indicator: z.string() }),
  components: z.array(component).nullish(),
  incidents: z.array(incident).nullish(),
  // An odd entry here must not cost the poll.
  scheduled_maintenances: z.array(plannedWork).catch([]),
});

function toIncident(row: z.output<typeof incident>, origin: string): PageIncident {
  const isOver = ['resolved', 'postmortem', 'completed'].includes(row.status);
  // One that is written up late is created after it began, or even ended. Only its updates are backdated.
  const updates = isOver ? row.incident_updates.map(({ display_at }) => display_at) : [];
  return {
    id: row.id,
    title: row.name,
    url: `${origin}/incidents/${encodeURIComponent(row.id)}`,
    impact: impactOf(row.impact),
    is_monitoring: row.status === 'monitoring',
    components: row.components?.map(({ name }) => name),
    started_at: [row.started_at ?? row.created_at, ...updates].sort()[0] as string,
    resolved_at: isOver ? (row.resolved_at ?? row.updated_at ?? row.created_at) : null,
  };
}

/** Instatus names a component's group in the field by which Statuspage marks a group. */
function leavesOf(components: z.output<typeof component>[]): Reading['components'] {
  return components
    .filter(({ group }) => group !== true)
    .map(({ name, status }) => ({ name, status: stateOf(status) }));
}

/** incident.io's summary stops at 25 components, and has left out OpenAI's Chat Completions. */
export function isCutSummary(reply: unknown): boolean {
  return (reply as { components?: unknown[] } | null)?.components?.length === 25;
}

/** Instatus's list has this shape too. */
export function readComponentList(reply: unknown): Reading {
  return { components: leavesOf(parseReply(z.object({ components: z.array(component) }), reply).components) };
}

export function readSummary(reply: unknown, origin: string): Reading {
  const { status, components, incidents, scheduled_maintenances } = parseReply(summary, reply);
  const headline = stateOf(status.indicator);
  if (headline === 'unknown') throw new Error(`the page's indicator "${status.indicator}" is not one we know`);
  return {
    headline,
    components: leavesOf(components ?? []),
    isCut: isCutSummary(reply),
    incidents: incidents?.map((row) => toIncident(row, origin)),
    maintenance: scheduled_maintenances
      .filter((work) => UNDER_WAY.test(work.status))
      .map((work) => ({
        title: work.name,
        components: work.components?.map(({ name }) => name) ?? [],
        ends_at: work.scheduled_until ?? null,
      })),
    // incident.io leaves the key out, at times even during an incident. All clear still means none is open.
    listsAllOpen: Boolean(incidents) || headline === 'operational',
  };
}

export function readIncidentList(reply: unknown, origin: string): Reading {
  const { incidents } = parseReply(z.object({ incidents: z.array(incident) }), reply);
  return { incidents: incidents.map((row) => toIncident(row, origin)) };
}
