// The room's version of the rules. `World.refreshRules` keeps it up to date.

import { signal } from "@preact/signals";
import { type Features, latestRulesVersion } from "generated/types";

export type Feature = keyof Features;

export const rulesVersion = signal<number>(latestRulesVersion);
export const features = signal<Features | undefined>(undefined);

/** Whatever only some versions can do asks this, and never compares versions. */
export const rulesHave = (feature: Feature): boolean => features.value?.[feature] ?? false;
