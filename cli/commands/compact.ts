import type { Run } from '../command.ts';
import { assertHasRelease, openHeld, tidyCaptures, tidyReleases } from '../open-pipelines.ts';

export const compactCommand: Run = async ({ open }) => {
  const context = await open();
  await assertHasRelease(context);
  const { warehouse } = (await openHeld(context, 'loading')).options;
  const captures = await tidyCaptures(context, warehouse);
  const { merged, deleted } = await tidyReleases(context, warehouse);
  console.log(`${merged} parts merged away, ${deleted + captures} old objects deleted`);
};
