import { siteOf } from '../../publish/site.ts';
import type { Run } from '../command.ts';
import { assertHasRelease, openHeld, publishRelease } from '../open-pipelines.ts';

export const publish: Run = async ({ flags, open, settings }) => {
  const context = await open();
  await assertHasRelease(context);
  const { warehouse } = (await openHeld(context)).options;
  const { uploaded, deleted, failures } = await publishRelease(
    context,
    warehouse,
    siteOf(settings),
    flags.force === true,
  );
  console.log(`Release ${warehouse.data.release.sequence}: ${uploaded} files uploaded, ${deleted} deleted`);
  for (const failure of failures) context.log.error(failure);
  return failures.length > 0 ? 1 : 0;
};
