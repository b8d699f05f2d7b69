import type { Units } from "../protocol";

/** The number to show for some feet: 5 ft is 1.5 m. */
export function measure(feet: number, units: Units): number {
  return units === "m" ? Math.round(feet * 3) / 10 : Math.round(feet);
}

export function distance(feet: number, units: Units): string {
  return `${measure(feet, units)} ${units}`;
}
