import { z } from 'zod';
import { parseReply } from '../../../../frame.ts';
import { DOWN_SHARE } from '../../rules/service-state.ts';
import { impactOf, instant, type PageIncident, type Reading, stateOf } from '../reading.ts';

const entity = z.looseObject({ id: z.string(), type: z.string() });
const page = z.object({
  data: z.object({ attributes: z.object({ aggregate_state: z.string() }) }),
  included: z.array(entity).default([]),
});
const resource = entity.extend({ attributes: z.object({ public_name: z.string(), status: z.string() }) });
const update = entity.extend({ attributes: z.object({ published_at: instant }) });
const report = entity.extend({
  attributes: z.object({
    title: z.string(),
    report_type: z.string(),
    aggregate_state: z.string(),
    starts_at: instant,
    ends_at: instant.nullish(),
    affected_resources: z.array(z.object({ status_page_resource_id: z.string() })).default([]),
  }),
  relationships: z.object({ status_updates: z.object({ data: z.array(entity) }) }).nullish(),
});

export function readBetterStack(reply: unknown, origin: string): Reading {
  const { data, included } = parseReply(page, reply);
  const ofType = <Row>(type: string, schema: z.ZodType<Row>): Row[] =>
    included.filter((one) => one.type === type).map((one) => parseReply(schema, one));
  const resources = new Map(ofType('status_page_resource', resource).map(({ id, attributes }) => [id, attributes]));
  const updates = new Map(ofType('status_update', update).map(({ id, attributes }) => [id, attributes.published_at]));
  const monitored = [...resources.values()].filter(({ status }) => status !== 'not_monitored');

  function toIncident({ id, attributes, relationships }: z.output<typeof report>): PageIncident {
    // A resolved report has no `ends_at`: its last update is the end.
    const times = relationships?.status_updates.data.flatMap((one) => updates.get(one.id) ?? []) ?? [];
    const end = attributes.ends_at ?? times.sort().at(-1) ?? attributes.starts_at;
    const affected = attributes.affected_resources.map((one) => resources.get(one.status_page_resource_id));
    // A report is not rated: it reads `downtime` as soon as one resource does.
    const impact = impactOf(attributes.aggregate_state);
    const isPartial = affected.length > 0 && affected.length < monitored.length * DOWN_SHARE;
    return {
      id,
      title: attributes.title,
      url: `${origin}/incident/${encodeURIComponent(id)}`,
      impact: impact === 'critical' && isPartial ? 'major' : impact,
      components: affected.flatMap((one) => one?.public_name ?? []),
      started_at: attributes.starts_at,
      resolved_at: attributes.aggregate_state === 'resolved' ? end : null,
    };
  }

  const reports = ofType('status_report', report).filter(({ attributes }) => attributes.report_type !== 'maintenance');
  return {
    headline: stateOf(data.attributes.aggregate_state),
    components: monitored.map(({ public_name, status }) => ({ name: public_name, status: stateOf(status) })),
    incidents: reports.map(toIncident),
    listsAllOpen: true,
  };
}
